//! Kernels as a new user writes them, each on another part of Rust's standard library. A kernel gets 16 numbers below
//! 100 and its work-item's index in 0..8, and gives a number. With `--cfg native` this prints what each must give.

use std::cell::RefCell;
use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, BinaryHeap, HashMap, LinkedList, VecDeque};
use std::fmt::Write;
use std::hash::{BuildHasherDefault, DefaultHasher, Hash, Hasher};
use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

fn digest(values: impl IntoIterator<Item = u32>) -> u32 {
    values.into_iter().fold(7, |sum: u32, value| sum.wrapping_mul(31).wrapping_add(value))
}

fn vector(x: &[u32], i: usize) -> u32 {
    let mut kept: Vec<_> = x.iter().copied().filter(|&v| v as usize > 8 * i).collect();
    kept.insert(1, 5);
    kept.retain(|v| v % 3 != 0);
    kept.extend_from_slice(&x[..i]);
    kept.dedup();
    digest(kept.drain(1..))
}

fn slices(x: &[u32], i: usize) -> u32 {
    let mut copy = [0; 16];
    copy[..i + 4].copy_from_slice(&x[2..i + 6]);
    copy.rotate_left(i);
    copy[..9].reverse();
    digest(copy.chunks(3).map(|chunk| chunk.iter().sum()).chain(copy.windows(2).map(|pair| pair[0] ^ pair[1])))
}

fn stable_sort(x: &[u32], i: usize) -> u32 {
    let mut values = x.repeat(i + 1);
    values.sort_by(|a, b| (a % 10).cmp(&(b % 10)));
    digest(values)
}

fn selection(x: &[u32], i: usize) -> u32 {
    let mut values = x.to_vec();
    let nth = *values.select_nth_unstable(i).1;
    values.sort_unstable_by_key(|&v| Reverse(v));
    100 * nth + values.partition_point(|&v| v > nth) as u32
}

fn written(x: &[u32], i: usize) -> u32 {
    let mut text = String::new();
    write!(text, "{:>5}|{:#06x}|{:?}", x[i], x[i + 1], Some(i)).unwrap();
    digest(text.bytes().map(u32::from))
}

fn float_text(x: &[u32], i: usize) -> u32 {
    let text = format!("{:.3} {}", f64::from(x[i]) / 7.0, x[i] as f32 / 8.0);
    digest(text.bytes().map(u32::from))
}

fn parsed(_: &[u32], i: usize) -> u32 {
    let field = "12, -7, 3.5e2, x, 0.25, 99, 1e-1, 42".split(',').nth(i).unwrap().trim();
    field.parse::<u32>().unwrap_or_else(|_| field.parse::<f32>().map_or(1, f32::to_bits))
}

fn characters(x: &[u32], i: usize) -> u32 {
    let text: String = "Größe straße ÉCOLE".chars().skip(i).collect();
    let upper = text.to_uppercase().replace("SS", "z");
    digest(upper.chars().map(u32::from)) ^ upper.find("COLE").unwrap() as u32 ^ x[i]
}

trait Shape {
    fn area(&self) -> u32;
}
struct Square(u32);
struct Stack(Vec<Box<dyn Shape>>);
impl Shape for Square {
    fn area(&self) -> u32 {
        self.0 * self.0
    }
}
impl Shape for Stack {
    fn area(&self) -> u32 {
        self.0.iter().map(|shape| shape.area()).sum()
    }
}

fn trait_objects(x: &[u32], i: usize) -> u32 {
    let mut shape: Box<dyn Shape> = Box::new(Square(x[0]));
    for &side in &x[1..=i] {
        shape = Box::new(Stack(vec![shape, Box::new(Square(side))]));
    }
    shape.area()
}

fn closures(x: &[u32], i: usize) -> u32 {
    let step = |&v: &u32| -> Box<dyn Fn(u32) -> u32> {
        if v % 2 == 0 { Box::new(move |sum| sum + v) } else { Box::new(move |sum| sum * 3 ^ v) }
    };
    x[..i + 2].iter().map(step).collect::<Vec<_>>().iter().fold(1, |sum, step| step(sum))
}

fn ordered_map(x: &[u32], i: usize) -> u32 {
    let mut counts = BTreeMap::new();
    for &v in x {
        *counts.entry(v / (i as u32 + 1)).or_insert(0) += 1;
    }
    digest(counts.range(3..).map(|(key, count)| key * count))
}

fn ordered_set(x: &[u32], i: usize) -> u32 {
    let [low, high]: [BTreeSet<_>; 2] = [&x[..i + 4], &x[i..]].map(|part| part.iter().map(|v| v % 13).collect());
    digest(low.intersection(&high).copied())
}

fn hash_map(x: &[u32], i: usize) -> u32 {
    let mut sums = HashMap::<_, u32, BuildHasherDefault<DefaultHasher>>::default();
    for &v in x {
        *sums.entry(v % (i as u32 + 2)).or_default() += v;
    }
    sums.values().max().unwrap() + sums.len() as u32
}

fn hashed(x: &[u32], i: usize) -> u32 {
    let mut hasher = DefaultHasher::new();
    (&x[..i], "key").hash(&mut hasher);
    hasher.finish() as u32
}

fn priority_queue(x: &[u32], i: usize) -> u32 {
    let mut heap: BinaryHeap<_> = x.iter().map(|&v| Reverse(v)).collect();
    for _ in 0..i {
        let sum = heap.pop().unwrap().0 + heap.pop().unwrap().0;
        heap.push(Reverse(sum));
    }
    digest(heap.into_sorted_vec().into_iter().map(|v| v.0))
}

fn queues(x: &[u32], i: usize) -> u32 {
    let mut queue = VecDeque::new();
    let mut list = LinkedList::new();
    for &v in x {
        if v % 2 == 0 { queue.push_front(v) } else { queue.push_back(v) }
        if queue.len() > i + 1 {
            list.extend(queue.pop_front());
        }
    }
    digest(queue.into_iter().chain(list.into_iter().rev()))
}

fn counted(x: &[u32], i: usize) -> u32 {
    let shared = Rc::new(RefCell::new(vec![x[i]]));
    let handles = vec![shared.clone(); i];
    handles.iter().for_each(|handle| handle.borrow_mut().push(Rc::strong_count(handle) as u32));
    let frozen: Arc<[u32]> = shared.take().into();
    digest(frozen.clone().iter().copied())
}

enum Tree {
    Leaf,
    Node(Box<Tree>, u32, Box<Tree>),
}
impl Tree {
    fn with(self, key: u32) -> Self {
        match self {
            Self::Leaf => Self::Node(Box::new(Self::Leaf), key, Box::new(Self::Leaf)),
            Self::Node(left, own, right) if key < own => Self::Node(Box::new(left.with(key)), own, right),
            Self::Node(left, own, right) => Self::Node(left, own, Box::new(right.with(key))),
        }
    }
    fn height(&self) -> u32 {
        match self {
            Self::Leaf => 0,
            Self::Node(left, _, right) => 1 + left.height().max(right.height()),
        }
    }
}

fn tree(x: &[u32], i: usize) -> u32 {
    x[i..].iter().fold(Tree::Leaf, |tree, &key| tree.with(key)).height()
}

fn errors(x: &[u32], i: usize) -> u32 {
    let narrow = || -> Result<u8, Box<dyn std::error::Error>> { Ok(u8::try_from(x[i] * 4)?) };
    narrow().map_or_else(|error| error.to_string().len() as u32, u32::from)
}

fn numbers(x: &[u32], i: usize) -> u32 {
    let time = Duration::from_secs_f64(f64::from(x[i]) / 7.0) * 3;
    let wide = u128::from(x[i]).pow(15) / 1_000_003;
    time.subsec_millis() + wide.isqrt() as u32 % 1000 + wide.ilog10() + (x[i] as f32).hypot(3.0).round() as u32
}

const INPUT: [u32; 16] = [32, 75, 11, 97, 45, 3, 62, 28, 81, 56, 17, 71, 38, 92, 6, 52];

macro_rules! kernels {
    ($($name:ident)*) => {
        #[cfg(not(native))]
        mod kernels {
            unsafe extern "C" {
                #[link_name = "_Z13get_global_idj"]
                safe fn global_id(dimension: u32) -> usize;
            }
            $(
                #[unsafe(no_mangle)]
                unsafe extern "C" fn $name(out: *mut u32, x: *const u32) {
                    let i = global_id(0);
                    unsafe { out.add(i).write(super::$name(std::slice::from_raw_parts(x, super::INPUT.len()), i)) };
                }
            )*
        }

        #[cfg(native)]
        fn main() {
            $(println!("{} {INPUT:?} {:?}", stringify!($name), [0, 1, 2, 3, 4, 5, 6, 7].map(|i| $name(&INPUT, i)));)*
        }
    };
}

kernels! {
    vector slices stable_sort selection written float_text parsed characters trait_objects closures ordered_map
    ordered_set hash_map hashed priority_queue queues counted tree errors numbers
}
