# Kernels as a new user writes them, each on another part of Julia's standard library. A kernel gets a vector `x` of
# 16 numbers in (0, 10) and its work-item's index `i` in 1:8, and gives a number.

using Dates, LinearAlgebra, Random

## Arrays

comprehension(x, i) = sum([x[k]^2 for k in 1:i-1]; init = 0.0)
function zeros_and_fill(x, i)
    a = zeros(i)
    fill!(view(a, 1:2:i), x[i])
    return sum(a)
end
column(x, i) = maximum(reshape(x, 2, 8)[:, i])
sorted(x, i) = sort!(x[1:i+8])[i]
sorted_by(x, i) = sort(x[1:i+2]; by = v -> abs(v - 5), rev = true)[2]
permutation(x, i) = sortperm(x[1:i+3])[2]
function pushed(x, i)
    kept = Float64[]
    for v in x
        v > i && push!(kept, v)
    end
    return isempty(kept) ? -1.0 : pop!(kept) + length(kept)
end
function deque(x, i)
    a = collect(1:i+2)
    pushfirst!(a, 7)
    insert!(a, 2, 9)
    deleteat!(a, 3)
    append!(a, [4, 5])
    return sum(k * v for (k, v) in enumerate(a))
end
filtered(x, i) = length(filter(>(i), x[1:12])) + sum(findall(<(i), x); init = 0)
broadcasted(x, i) = sum(x[1:i] .* 2 .+ sqrt.(x[2:i+1]))
running_sums(x, i) = last(reverse(cumsum(x[1:i+1]))) + diff(x[1:i+1])[end]
concatenated(x, i) = vcat(x[1:i], [1.0, 2.0], x[9:10])[i+2] + circshift(x[1:4], i)[1]
function matrix(x, i)
    a = [x[r] * c for r in 1:3, c in 1:i]
    return sum(sum(a; dims = 1)) + permutedims(a)[i, 2]
end
nested(x, i) = sum(length, [[k for k in 1:n] for n in 1:i])
bits(x, i) = count(x[1:12] .> i)
searched(x, i) = searchsortedfirst(0:0.5:10, x[i]) + argmax(x) + something(findfirst(>(i), x), 0)
zipped(x, i) = sum(a * b for (a, b) in zip(Iterators.take(x, i), Iterators.drop(x, 2)))
partitioned(x, i) = sum(sum, Iterators.partition(1:10, i)) + sum(prod, Iterators.product(1:i, (2, 3)))

## Constant objects

const WEIGHTS = [0.5, 0.25, 0.125, 2.0, 3.0, 5.0, 7.0, 11.0]
const GRID = [r + 10c for r in 1:3, c in 1:8]
const NAMES = ["one", "two", "three", "four", "five", "six", "seven", "eight"]
const SQUARES = Dict(k => k^2 for k in 1:5)
const COSTS = Dict(:walk => 1.0, :run => 2.5, :fly => 9.0)
const GAPS = [1.0, missing, 3.0, missing, 5.0, 6.0, missing, 8.0]

table(x, i) = WEIGHTS[i] * x[i] + GRID[2, i]
text(x, i) = length(NAMES[i]) + count(==('e'), NAMES[i]) + 100 * startswith(NAMES[i], "t") + (NAMES[i] == "six")
constant_dictionary(x, i) = get(SQUARES, i, -1)
function beside_constant(x, i)
    rows = [k == 1 ? WEIGHTS : zeros(8) for k in 1:i+1]
    rows[2][i] = x[i]
    return rows[1][i] + rows[2][i]
end
symbols(x, i) = COSTS[(:walk, :run, :fly)[mod1(i, 3)]]
missings(x, i) = coalesce(GAPS[i], -x[i]) + sum(v for v in skipmissing(GAPS))
normal(x, i) = randn(Xoshiro(i, 2, 3, 4 + i)) + randexp(Xoshiro(5, i, 7, 8))
digits_of(x, i) = ndigits(7^i) + sum(digits(7^i)) + factorial(i) + binomial(10, i)
parsed(x, i) = parse(Int, ("12", "-7", "300")[mod1(i, 3)])
printed(x, i) = sizeof(string(7^i)) + codeunit("n = $(i)", 5)

## Unions, tuples and structs

function mixed_tuple(x, i)
    total = 0.0
    for v in (i, x[i], Float32(x[1]), true)
        total += v
    end
    return total
end

mutable struct Node
    value::Float64
    next::Union{Node,Missing}
end

function list_with_missing(x, i)
    list = missing
    for k in 1:i
        list = Node(x[k], list)
    end
    total = 0.0
    while !ismissing(list)
        total = 2total + list.value
        list = list.next
    end
    return total
end

mutable struct Tree
    key::Float64
    left::Union{Tree,Nothing}
    right::Union{Tree,Nothing}
end
with(::Nothing, key) = Tree(key, nothing, nothing)
with(t::Tree, key) = (key < t.key ? t.left = with(t.left, key) : t.right = with(t.right, key); t)
height(::Nothing) = 0
height(t::Tree) = 1 + max(height(t.left), height(t.right))
tree(x, i) = height(foldl(with, view(x, 2:i+8); init = with(nothing, x[1])))

abstract type Shape end
struct Circle <: Shape
    radius::Float64
end
struct Square <: Shape
    side::Float64
end
area(c::Circle) = π * c.radius^2
area(s::Square) = s.side^2
shapes(x, i) = sum(area, Shape[isodd(k) ? Circle(x[k]) : Square(x[k]) for k in 1:i])

@enum Phase solid liquid gas
enumerated(x, i) = Int(Phase(i % 3)) + (Phase(i % 3) == gas) + length(instances(Phase))
function named(x, i)
    p = merge((mass = x[i], charge = 2), (spin = 0.5,))
    return p.mass * p.charge + sum(values(p))
end

## Collections

function dictionary(x, i)
    counts = Dict{Int,Int}()
    for v in x
        key = floor(Int, v) % i
        counts[key] = get(counts, key, 0) + 1
    end
    return maximum(values(counts)) + 100length(counts)
end
distinct(x, i) = length(Set(floor(Int, v) ÷ i for v in x)) + length(unique([1, i, 2, 2]))

function union_elements(x, i)
    a = Union{Float64,Missing}[]
    for k in 1:i+8
        push!(a, isodd(k) ? x[k] : missing)
    end
    b = copy(a)
    return count(ismissing, b) + b[9]
end
function boxed_elements(x, i)
    rows = Vector{Int}[]
    for k in 1:i+8
        push!(rows, fill(k, k))
    end
    return sum(copy(rows)[i])
end
symbol_name(x, i) = sizeof(string(isodd(i) ? :odd : :evenly))
abstract_test(x, i) = count(v -> v isa Integer, Any[i, x[i], 'c', 0x01][1:mod1(i, 4)])

## Exceptions, and what a device cannot do

struct Overheated <: Exception end
@noinline objection(v) = v > 9 ? ArgumentError("too hot") : nothing

singleton_thrown(x, i) = x[i] > 9 ? throw(Overheated()) : x[i]
returned_and_thrown(x, i) = (problem = objection(x[i]); isnothing(problem) ? x[i] : throw(problem))
with_text(x, i) = x[i] > 9 ? error("no more than nine") : x[i]
constant_changed(x, i) = WEIGHTS[i] = x[i]
changed_in_list(x, i) = [k == 1 ? WEIGHTS : zeros(8) for k in 1:i][1][i] = x[i]
changed_by_choice(x, i) = (x[i] > 5 ? WEIGHTS : zeros(8))[i] = x[i]
@noinline put(a, i, value) = a[i] = value
changed_in_call(x, i) = put(WEIGHTS, i, x[i])
mutable struct Point
    x::Float64
    y::Float64
end
const ORIGIN = Point(0, 0)
point_changed(x, i) = ORIGIN.y = x[i]

## Numbers, dates and algebra

half(x, i) = fma(Float16(x[i]), Float16(0.5), Float16(i))
rounded(x, i) = round(x[i]; digits = 2) + mod2pi(100x[i]) + evalpoly(x[i], (1, 2, 3)) + sum(range(0, x[i]; length = 5))
integers(x, i) = powermod(3, 100i, 1009) + invmod(i, 101) + isqrt(1000i) + lcm(i, 6) + nextpow(2, 5i) + numerator(i // 6)
dates(x, i) = dayofweek(Date(2024, i, 28) + Day(3i)) + Dates.value(Date(2024, i, 1) - Date(2023, 1, 1))
algebra(x, i) = dot(view(x, 1:i), view(x, 2:i+1)) + norm(view(x, 1:i)) + cross(x[1:3], x[i:i+2])[1]
shuffled(x, i) = shuffle!(Xoshiro(i, 2, 3, 4), collect(1:8))[1] + rand(Xoshiro(9, i, 1, 2), 1:100)

const KERNELS = [
    comprehension, zeros_and_fill, column, sorted, sorted_by, permutation, pushed, deque, filtered, broadcasted,
    running_sums, concatenated, matrix, nested, bits, searched, zipped, partitioned, table, text, constant_dictionary,
    beside_constant, symbols, missings, normal, digits_of, parsed, printed, mixed_tuple, list_with_missing,
    tree, shapes, enumerated, named, dictionary, distinct, half, rounded, integers, dates, algebra, shuffled,
    union_elements, boxed_elements, symbol_name, abstract_test,
]
const FAILING = [singleton_thrown, returned_and_thrown, with_text, constant_changed, changed_in_list,
                 changed_by_choice, changed_in_call, point_changed]
