# Finding, building and calling libkopt_c.

const Handle = Ptr{Cvoid}

const LIBRARY_NAME = "libkopt_c.$(Libdl.dlext)"
const LIBRARY_PATH = Ref("")

"The root of kopt's sources, if the package lies among them."
function checkout()
    root = dirname(dirname(pkgdir(Kopt)))
    return isfile(joinpath(root, "tools", "capi", "Cargo.toml")) ? root : nothing
end

"The path of the library, or `nothing`."
function find_library()
    named = get(ENV, "KOPT_LIBRARY", "")
    if !isempty(named)
        path = abspath(isdir(named) ? joinpath(named, LIBRARY_NAME) : named)
        isfile(path) || throw(KoptError(UNAVAILABLE, "KOPT_LIBRARY names $path, which does not exist"))
        return path
    end
    root = checkout()
    if root !== nothing
        built = joinpath(root, get(ENV, "CARGO_TARGET_DIR", "target"), "release", LIBRARY_NAME)
        isfile(built) && return built
    end
    installed = Libdl.find_library(LIBRARY_NAME)
    return isempty(installed) ? nothing : installed
end

function library()::String
    isempty(LIBRARY_PATH[]) || return LIBRARY_PATH[]
    path = find_library()
    path === nothing && throw(KoptError(UNAVAILABLE, "$LIBRARY_NAME was not found; run `Kopt.build()`, or set KOPT_LIBRARY"))
    if Libdl.dlsym(Libdl.dlopen(path), :kopt_request_set_device; throw_error = false) === nothing
        throw(KoptError(UNAVAILABLE, "$path is older than this package; run `Kopt.build()`, or set KOPT_LIBRARY"))
    end
    return LIBRARY_PATH[] = path
end

"""
    Kopt.build() -> String

Give the path of kopt's native library. Unless `KOPT_LIBRARY` names one, it is first brought up to date with `cargo`, if
the package lies among kopt's sources.
"""
function build()
    root = checkout()
    if isempty(get(ENV, "KOPT_LIBRARY", "")) && root !== nothing
        if Sys.which("cargo") !== nothing
            run(Cmd(`cargo build --release --locked --package kopt-capi`; dir = root))
        elseif find_library() === nothing
            throw(KoptError(UNAVAILABLE, "building $LIBRARY_NAME needs Rust's `cargo`, which is not on the PATH"))
        end
    end
    return library()
end

"`@ccall` into the library. Other threads may collect garbage meanwhile, since a call may compile or wait."
macro api(call)
    name = call.args[1].args[1]
    call.args[1].args[1] = :(library().$name)
    return esc(:(@ccall gc_safe = true $call))
end

"`@api` for a function that returns an error, which is thrown."
macro checked(call)
    return esc(:(check(@api $call::Handle)))
end

"`@checked` for a function whose last argument is the place for its result."
macro given(call)
    call, T = call.args
    result = gensym(:result)
    push!(call.args, :($result::Ref{$T}))
    return esc(:(let $result = Ref{$T}()
        @checked $call
        $result[]
    end))
end
