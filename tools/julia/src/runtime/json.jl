# A reader for the JSON that the library writes. It trusts its input.

parse_json(text::AbstractString) = read_json(IOBuffer(text))

function read_json(io::IO)
    first = peek(skipchars(isspace, io), Char)
    first == '"' && return read_json_string(io)
    first == '[' && return read_json_list(read_json, io, ']')
    first == '{' && return Dict{String,Any}(read_json_list(read_json_member, io, '}'))
    word = IOBuffer()
    while !eof(io) && peek(io, Char) ∉ ",]} \n"
        write(word, read(io, Char))
    end
    text = String(take!(word))
    return text == "null" ? nothing : @something tryparse(Int128, text) tryparse(Bool, text) parse(Float64, text)
end

function read_json_list(read_item::Function, io::IO, last::Char)
    items = Any[]
    skip(io, 1)
    while peek(skipchars(c -> c == ',' || isspace(c), io), Char) != last
        push!(items, read_item(io))
    end
    skip(io, 1)
    return items
end

function read_json_member(io::IO)
    key = read_json_string(io)
    readuntil(io, ':')
    return Pair{String,Any}(key, read_json(io))
end

function read_json_string(io::IO)
    text = IOBuffer()
    skip(io, 1)
    while (c = read(io, Char)) != '"'
        if c == '\\'
            c = read(io, Char)
            c = c == 'u' ? Char(parse(UInt16, String(read(io, 4)); base = 16)) :
                c in "bfnrt" ? "\b\f\n\r\t"[findfirst(c, "bfnrt")] : c
        end
        write(text, c)
    end
    return String(take!(text))
end
