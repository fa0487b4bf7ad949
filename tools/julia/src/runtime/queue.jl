# Each task has a queue on each device, so that it gets the exceptions of its own kernels. A buffer remembers the queue
# that used it last, and a command of another queue is ordered after that by an event.

is_abandoned(queue::Queue) = (task = queue.task.value; task === nothing || istaskdone(task))

"The queue of this task. On `host` each has a thread, so those of ended tasks are reused."
function current_queue(device::Device)
    return get!(task_local_storage(), device) do
        @lock device.lock begin
            free = findfirst(is_abandoned, device.queues)
            if free === nothing
                handle = @given kopt_queue_new(device.handle::Handle)::Handle
                free = length(push!(device.queues, Queue(handle, WeakRef(), false, Base.IdSet{Any}())))
            end
            device.queues[free].task = WeakRef(current_task())
            device.queues[free]
        end
    end::Queue
end

"Holds the later commands of `queue` back until those that `other` has now are done."
function follow(queue::Queue, other::Queue)
    event = @given kopt_queue_record(other.handle::Handle)::Handle
    try
        @checked kopt_queue_wait_for(queue.handle::Handle, event::Handle)
    finally
        @checked kopt_event_free(event::Handle)
    end
end

"Calls `command` with the handle of this task's queue, in which it then follows all earlier uses of `buffers`."
function enqueue(command, device::Device, buffers)
    queue = current_queue(device)
    @lock device.lock begin
        for buffer in buffers
            last = buffer.queue
            last !== queue && last !== nothing && last.is_busy && follow(queue, last)
            buffer.queue = queue
            buffer.owner === nothing || push!(queue.borrowed, buffer.owner)
        end
        queue.is_busy = true
        return GC.@preserve buffers command(queue.handle)
    end
end

"Prints what the kernels of `queue` have printed, and throws `error`. `queue` has just been awaited."
function report(queue::Queue, error::Handle)
    queue.is_busy = false
    empty!(queue.borrowed)
    exception = error == C_NULL ? nothing : take_exception(error)
    output = take_output(queue)
    isempty(output) || print_records(stdout, String(output))
    exception === nothing || throw(exception)
    return
end

function take_output(queue::Queue)
    output = UInt8[]
    room = 1
    while true
        start = length(output)
        resize!(output, start + room)
        tail = pointer(output, start + 1)
        size = GC.@preserve output @given kopt_queue_take_output(queue.handle::Handle, tail::Ptr{UInt8}, room::Csize_t)::Csize_t
        size < room && return resize!(output, start + size)
        room = max(4096, 2room)
    end
end

await(queue::Queue) = report(queue, @api kopt_queue_wait(queue.handle::Handle)::Handle)

"Awaits the queues of the tasks that have ended without doing so, whose exceptions would otherwise be lost."
function await_abandoned(device::Device)
    @lock device.lock for queue in device.queues
        queue.is_busy && is_abandoned(queue) && await(queue)
    end
end

"""
    Kopt.synchronize([device])

Wait for the commands of this task and of those that have ended, on one device or on all. Then print what their kernels
printed, and throw the first [`KernelException`](@ref).
"""
function synchronize(device::Device)
    queue = get(task_local_storage(), device, nothing)::Union{Nothing,Queue}
    queue === nothing || await(queue)
    await_abandoned(device)
end

synchronize() = foreach(synchronize, open_devices())

"""
    Kopt.@sync expression

Evaluate `expression`, and then [`synchronize`](@ref).
"""
macro sync(expression)
    return :(let value = $(esc(expression))
        synchronize()
        value
    end)
end

"At exit no kernel may still run, and what they have to report is not dropped."
function finish_devices()
    for device in open_devices(), queue in device.queues
        try
            queue.is_busy && await(queue)
        catch error
            @error "A kernel failed, and nothing waited for it" exception = error
        end
    end
end
