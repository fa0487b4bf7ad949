module KoptAdaptExt

import Adapt
using Kopt: Kopt, Converter, KoptArray

Kopt.adapt_argument(converter::Converter, x) = Adapt.adapt(converter, x)
Adapt.adapt_storage(converter::Converter, a::KoptArray) = Kopt.to_device(converter, a)

Adapt.adapt_storage(::Type{A}, a::Array) where {A<:KoptArray} = A(a)

end
