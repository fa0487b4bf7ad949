//! Happens-before among the work-items of one launch.
//!
//! Vector clocks would cost a word per work-item at every synchronization. Instead each synchronization
//! is a node in a graph, pointing at the nodes that happened before it, and the graph is searched only when
//! two accesses conflict and no barrier settles the matter. Nodes are numbered as they are made, so a number
//! is also a time: an access at time `t` happened before any node `n >= t` that its work-item took part in.

use std::collections::BinaryHeap;

use kopt_dialects::atomic::Scope;
use rustc_hash::{FxHashMap, FxHashSet};

/// A node, and the time at which it was made. Node 0 is the start of the launch.
pub(super) type Event = u32;

/// Whose earlier accesses a node comes after, besides those that its parents come after.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Party {
    Nobody,
    Item(u32),
    Group(u32),
}

/// What one work-item knows.
#[derive(Clone, Copy, Default)]
pub(super) struct View {
    /// Unique in the launch.
    pub item: u32,
    pub group: u32,
    /// The first work-item of its subgroup.
    subgroup: u32,
    /// The last barrier of the workgroup.
    pub barrier: Event,
    /// All that happened before now.
    head: Event,
    /// By [`Scope`]: the last release fence, which a relaxed write publishes.
    released: [Event; 4],
    /// By [`Scope`]: what relaxed reads have seen, which an acquire fence makes known.
    observed: [Event; 4],
}

impl View {
    pub(super) fn new(item: u32, lane: u32, group: u32) -> Self {
        Self { item, group, subgroup: item - lane, ..Self::default() }
    }
}

/// A scope, and which of the sets of work-items of that scope.
type Audience = (Scope, u32);

pub(super) struct Order {
    items_per_group: u32,
    subgroup_size: u32,
    nodes: Vec<(Party, [Event; 2])>,
    /// What has been released at an address: to one subgroup, to one workgroup, or to all.
    published: FxHashMap<u64, FxHashMap<Audience, Event>>,
    /// Whether a read has seen a release.
    has_acquired: bool,
    search: Search,
}

/// A search back in time from `start`, which goes on where it stopped if the next one starts there too.
#[derive(Default)]
struct Search {
    start: Event,
    frontier: BinaryHeap<Event>,
    seen: FxHashSet<Event>,
    latest: FxHashMap<Party, Event>,
}

impl Order {
    pub(super) fn new(items_per_group: u32, subgroup_size: u32) -> Self {
        let nodes = vec![(Party::Nobody, [0, 0])];
        Self {
            items_per_group,
            subgroup_size,
            nodes,
            published: FxHashMap::default(),
            has_acquired: false,
            search: Search::default(),
        }
    }

    #[inline]
    pub(super) fn now(&self) -> Event {
        self.nodes.len() as Event
    }

    #[inline]
    fn group_of(&self, item: u32) -> u32 {
        item / self.items_per_group
    }

    /// The least scope that holds both `item` and the work-item of `view`.
    #[inline]
    pub(super) fn scope_with(&self, item: u32, view: &View) -> Scope {
        if item.wrapping_sub(view.group * self.items_per_group) >= self.items_per_group {
            Scope::Device
        } else if item.wrapping_sub(view.subgroup) >= self.subgroup_size {
            Scope::Workgroup
        } else if item != view.item {
            Scope::Subgroup
        } else {
            Scope::WorkItem
        }
    }

    /// Whether atomics may have ordered two conflicting accesses. Then another schedule might not have.
    pub(super) fn depends_on_schedule(&self) -> bool {
        self.has_acquired && self.search.start != 0
    }

    fn add(&mut self, party: Party, parents: [Event; 2]) -> Event {
        self.nodes.push((party, parents));
        self.now() - 1
    }

    fn join(&mut self, a: Event, b: Event) -> Event {
        let (old, new) = (a.min(b), a.max(b));
        if old == 0 || old == new || self.nodes[new as usize].1.contains(&old) {
            return new;
        }
        self.add(Party::Nobody, [old, new])
    }

    fn step(&mut self, view: &mut View) -> Event {
        view.head = self.add(Party::Item(view.item), [view.head, 0]);
        view.head
    }

    /// Whether program order or a barrier puts an access by `item` at `time` before what `view` does now.
    #[inline]
    pub(super) fn plainly_before(&self, item: u32, time: Event, view: &View) -> bool {
        item == view.item || (time <= view.barrier && self.group_of(item) == view.group)
    }

    /// Whether an access by `item` at `time` happened before what `view` does now.
    pub(super) fn before(&mut self, item: u32, time: Event, view: &View) -> bool {
        if self.plainly_before(item, time, view) {
            return true;
        }
        let parties = [Party::Item(item), Party::Group(self.group_of(item))];
        let search = &mut self.search;
        if search.start != view.head {
            *search = Search { start: view.head, frontier: [view.head].into(), ..Search::default() };
        }
        while !parties.iter().any(|party| search.latest.get(party).is_some_and(|&event| event >= time)) {
            let Some(&event) = search.frontier.peek().filter(|&&event| event >= time) else { return false };
            search.frontier.pop();
            let (party, parents) = self.nodes[event as usize];
            search.latest.entry(party).or_insert(event);
            search.frontier.extend(parents.into_iter().filter(|&parent| search.seen.insert(parent)));
        }
        true
    }

    /// All of a workgroup have met.
    pub(super) fn workgroup_barrier(&mut self, views: &mut [&mut View]) {
        let Some(&&mut View { group, barrier: previous, .. }) = views.first() else { return };
        let news = views.iter().map(|view| view.head).filter(|&head| head != previous);
        let all = news.fold(previous, |all, head| self.join(all, head));
        let barrier = self.add(Party::Group(group), [all, 0]);
        for view in views {
            (view.head, view.barrier) = (barrier, barrier);
        }
    }

    /// Some lanes of a subgroup have met.
    pub(super) fn lane_barrier(&mut self, views: &mut [&mut View]) {
        let all = views.iter().fold(0, |all, view| self.add(Party::Item(view.item), [all, view.head]));
        views.iter_mut().for_each(|view| view.head = all);
    }

    fn published_to(&self, audience: Audience, address: u64) -> Option<Event> {
        self.published.get(&address)?.get(&audience).copied()
    }

    pub(super) fn atomic_read(&mut self, view: &mut View, address: u64, scope: Scope, acquires: bool) {
        for key @ (level, _) in audiences(view, scope) {
            if let Some(event) = self.published_to(key, address) {
                let known = if acquires { &mut view.head } else { &mut view.observed[level as usize] };
                *known = self.join(*known, event);
                self.has_acquired = true;
            }
        }
    }

    /// A write that `updates` passes on what earlier ones have released; any other ends their release sequences.
    pub(super) fn atomic_write(
        &mut self,
        view: &mut View,
        address: u64,
        scope: Scope,
        releases: bool,
        updates: bool,
    ) {
        let own = releases.then(|| self.step(view));
        if !updates {
            self.published.remove(&address);
        }
        for key @ (level, _) in audiences(view, scope) {
            let event = own.unwrap_or(view.released[level as usize]);
            if event != 0 {
                let all = self.join(self.published_to(key, address).unwrap_or(0), event);
                self.published.entry(address).or_default().insert(key, all);
            }
        }
    }

    pub(super) fn fence(&mut self, view: &mut View, scope: Scope, acquires: bool, releases: bool) {
        let levels = ..=scope as usize;
        if acquires {
            view.head = view.observed[levels].iter().fold(view.head, |all, &event| self.join(all, event));
        }
        if releases {
            let event = self.step(view);
            view.released[levels].fill(event);
        }
    }
}

/// Those within `scope`. A work-item needs nothing published to follow itself.
fn audiences(view: &View, scope: Scope) -> impl Iterator<Item = Audience> + use<> {
    let all = [(Scope::Subgroup, view.subgroup), (Scope::Workgroup, view.group), (Scope::Device, 0)];
    all.into_iter().take_while(move |&(level, _)| level <= scope)
}
