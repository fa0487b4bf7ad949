//! The named ops. Each row has the op's loops, the subscripts of its operands and its [`Payload`].
//!
//! A capital letter is the offset within a window, or within a tile.

use kopt_ir::accept::Any;
use kopt_ir::props::Array;
use kopt_ir::text::{ParsedOp, Parser, Printer, Syntax};
use kopt_ir::{Attr, Body, Canonicalize, ConditionalEffects, OpDef, Result, Verify, op, ops};

use super::named::Definition;
use super::payload::Payload;
use super::structured::structured_hooks;
use super::syntax::{parse_named, print_named};
use super::{ElementwiseKind as Kind, Loops, Nest, Shaped, Tensor, TypeFn};

/// Declares the list `$list` of ops that have these properties.
macro_rules! named_ops {
    ($list:ident $properties:tt $($(#[$meta:meta])* $op:ident $name:literal $loops:literal $subscripts:tt $payload:ident $(($kind:expr))?;)*) => {
        pub(super) const $list: &[&OpDef] = ops![$($op),*];

        $(named_ops!(@one $properties $(#[$meta])* $op $name Definition {
            loops: $loops,
            subscripts: &$subscripts,
            payload: Payload::$payload $(($kind))?,
        });)*
    };
    (@one {$($properties:tt)*} $(#[$meta:meta])* $op:ident $name:literal $definition:expr) => {
        #[op($name)]
        $(#[$meta])*
        #[traits(SINGLE_BLOCK)]
        #[family($definition)]
        #[implements(Syntax, Verify, Canonicalize, ConditionalEffects, Loops)]
        pub struct $op {
            #[effects(read)]
            inputs: Operands<Any>,
            #[effects(read, write)]
            outputs: Operands<Shaped>,
            $($properties)*
            results: Outputs<Tensor>,
            region: Region,
        }

        impl Loops for $op {
            fn input_count(&self, ir: &Body) -> usize {
                self.inputs(ir).len()
            }

            fn nest(&self, ir: &Body) -> Result<Nest> {
                $definition.nest(ir, **self)
            }
        }

        impl Syntax for $op {
            fn parse(p: &mut Parser, op: &mut ParsedOp) -> Result<()> {
                parse_named(p, op, Self::DEF, $definition.payload)
            }

            fn print(self, ir: &Body, p: &mut Printer) {
                print_named(ir, p, *self);
            }
        }

        structured_hooks!($op);
    };
}

named_ops! {
    FILL_AND_COPY {
        #[default]
        cast: Property<Option<TypeFn>>,
    }
    /// Gives each element one value.
    ///
    /// ```mlir
    /// linalg.fill ins(%zero : f32) outs(%matrix : memref<?x?xf32>)
    /// ```
    Fill "linalg.fill" "" [] Forward;
    /** Each element, converted to the type of the output. */ CopyElements "linalg.copy" "" [] Convert;
}

named_ops! {
    POINTWISE {}
    /** e to the power of each element. */ Exp "linalg.exp" "" [] Apply(Kind::Exp);
    /** The natural logarithm of each element. */ Log "linalg.log" "" [] Apply(Kind::Log);
    /** The magnitude of each element. */ Abs "linalg.abs" "" [] Apply(Kind::Abs);
    /** Each element, rounded up. */ Ceil "linalg.ceil" "" [] Apply(Kind::Ceil);
    /** Each element, rounded down. */ Floor "linalg.floor" "" [] Apply(Kind::Floor);
    /** Each element with its sign flipped. */ NegF "linalg.negf" "" [] Apply(Kind::NegF);
    /** One over each element. */ Reciprocal "linalg.reciprocal" "" [] Apply(Kind::Reciprocal);
    /** Each element, rounded with ties away from zero. */ Round "linalg.round" "" [] Apply(Kind::Round);
    /** The square root of each element. */ Sqrt "linalg.sqrt" "" [] Apply(Kind::Sqrt);
    /** One over the square root of each element. */ Rsqrt "linalg.rsqrt" "" [] Apply(Kind::Rsqrt);
    /** The square of each element. */ Square "linalg.square" "" [] Apply(Kind::Square);
    /** The hyperbolic tangent of each element. */ Tanh "linalg.tanh" "" [] Apply(Kind::Tanh);
    /** The error function of each element. */ Erf "linalg.erf" "" [] Apply(Kind::Erf);
    /** The sums of the elements. */ Add "linalg.add" "" [] Apply(Kind::Add);
    /** The differences of the elements. */ Sub "linalg.sub" "" [] Apply(Kind::Sub);
    /** The products of the elements. */ Mul "linalg.mul" "" [] Apply(Kind::Mul);
    /** The signed quotients of the elements. */ Div "linalg.div" "" [] Apply(Kind::Div);
    /** The unsigned quotients of the elements. */ DivUnsigned "linalg.div_unsigned" "" [] Apply(Kind::DivUnsigned);
    /** The greater of each two elements. */ Max "linalg.max" "" [] Apply(Kind::MaxSigned);
    /** The lesser of each two elements. */ Min "linalg.min" "" [] Apply(Kind::MinSigned);
    /** Each element to the power of the other. */ PowF "linalg.powf" "" [] Apply(Kind::PowF);
    /** One of two elements, as a third says. */ Select "linalg.select" "" [] Apply(Kind::Select);
}

named_ops! {
    MATMULS {
        /// Maps that transpose or broadcast the inputs.
        #[default]
        indexing_maps: Property<Option<Array>>,
        #[default]
        cast: Property<Option<TypeFn>>,
    }
    /// Adds the product of two matrices to the output.
    ///
    /// ```mlir
    /// linalg.matmul ins(%a, %b : memref<4x8xf32>, memref<8x2xf32>) outs(%c : memref<4x2xf32>)
    /// ```
    Matmul "linalg.matmul" "mnk" ["m k", "k n", "m n"] Product;
    /// A product of matrices for each entry of the first dimension.
    BatchMatmul "linalg.batch_matmul" "bmnk" ["b m k", "b k n", "b m n"] Product;
    /// The sum of a batch of products of matrices.
    BatchReduceMatmul "linalg.batch_reduce_matmul" "bmnk" ["b m k", "b k n", "m n"] Product;
}

named_ops! {
    PRODUCTS {}
    /// A product: `[m, k], [k, n] -> [m, n]`, with zero points.
    QuantizedMatmul "linalg.quantized_matmul" "mnk" ["m k", "k n", "", "", "m n"] Product;
    /// A product: `[m, k, M, K], [n, k, N, K] -> [m, n, M, N]`.
    Mmt4d "linalg.mmt4d" "mnkMNK" ["m k M K", "n k N K", "m n M N"] Product;
    /// A product: `[b, m, k, M, K], [b, n, k, N, K] -> [b, m, n, M, N]`.
    BatchMmt4d "linalg.batch_mmt4d" "bmnkMNK" ["b m k M K", "b n k N K", "b m n M N"] Product;
    /// A product: `[b, m, k], [b, k, n] -> [b, m, n]`, with zero points.
    QuantizedBatchMatmul "linalg.quantized_batch_matmul" "bmnk" ["b m k", "b k n", "", "", "b m n"] Product;
    /// A product: `[m, n], [n] -> [m]`.
    Matvec "linalg.matvec" "mn" ["m n", "n", "m"] Product;
    /// A product: `[m], [m, n] -> [n]`.
    Vecmat "linalg.vecmat" "nm" ["m", "m n", "n"] Product;
    /// A product: `[b, m, k], [b, k] -> [b, m]`.
    BatchMatvec "linalg.batch_matvec" "bmk" ["b m k", "b k", "b m"] Product;
    /// A product: `[b, k], [b, k, n] -> [b, n]`.
    BatchVecmat "linalg.batch_vecmat" "bnk" ["b k", "b k n", "b n"] Product;
    /** The sum of the products of two vectors. */ Dot "linalg.dot" "k" ["k", "k", ""] Product;
    /// A convolution: `[w+W], [W] -> [w]`.
    Conv1d "linalg.conv_1d" "wW" ["w+W", "W", "w"] Product;
    /// A convolution: `[h+H, w+W], [H, W] -> [h, w]`.
    Conv2d "linalg.conv_2d" "hwHW" ["h+H w+W", "H W", "h w"] Product;
    /// A convolution: `[d+D, h+H, w+W], [D, H, W] -> [d, h, w]`.
    Conv3d "linalg.conv_3d" "dhwDHW" ["d+D h+H w+W", "D H W", "d h w"] Product;
}

named_ops! {
    WINDOWED {
        /// For each dimension with a window: how far it moves from one element of the output to the next.
        #[default]
        strides: Property<Option<Attr>>,
        /// For each dimension with a window: how far its elements are apart.
        #[default]
        dilations: Property<Option<Attr>>,
    }
    /// A convolution: `[n, w+W, c], [W, c, f] -> [n, w, f]`.
    Conv1dNwcWcf "linalg.conv_1d_nwc_wcf" "nwfWc" ["n w+W c", "W c f", "n w f"] Product;
    /// A convolution: `[n, c, w+W], [f, c, W] -> [n, f, w]`.
    Conv1dNcwFcw "linalg.conv_1d_ncw_fcw" "nfwcW" ["n c w+W", "f c W", "n f w"] Product;
    /// A convolution: `[n, h+H, w+W, c], [H, W, c, f] -> [n, h, w, f]`.
    Conv2dNhwcHwcf "linalg.conv_2d_nhwc_hwcf" "nhwfHWc" ["n h+H w+W c", "H W c f", "n h w f"] Product;
    /// A convolution: `[n, h+H, w+W, c], [f, H, W, c] -> [n, h, w, f]`.
    Conv2dNhwcFhwc "linalg.conv_2d_nhwc_fhwc" "nhwfHWc" ["n h+H w+W c", "f H W c", "n h w f"] Product;
    /// A convolution: `[n, h+H, w+W, c], [H, W, c, f] -> [n, h, w, f]`, with zero points.
    Conv2dNhwcHwcfQ "linalg.conv_2d_nhwc_hwcf_q" "nhwfHWc" ["n h+H w+W c", "H W c f", "", "", "n h w f"] Product;
    /// A convolution: `[n, h+H, w+W, c], [f, H, W, c] -> [n, h, w, f]`, with zero points.
    Conv2dNhwcFhwcQ "linalg.conv_2d_nhwc_fhwc_q" "nhwfHWc" ["n h+H w+W c", "f H W c", "", "", "n h w f"] Product;
    /// A convolution: `[n, c, h+H, w+W], [f, c, H, W] -> [n, f, h, w]`, with zero points.
    Conv2dNchwFchwQ "linalg.conv_2d_nchw_fchw_q" "nfhwcHW" ["n c h+H w+W", "f c H W", "", "", "n f h w"] Product;
    /// A convolution: `[n, c, h+H, w+W], [f, c, H, W] -> [n, f, h, w]`.
    Conv2dNchwFchw "linalg.conv_2d_nchw_fchw" "nfhwcHW" ["n c h+H w+W", "f c H W", "n f h w"] Product;
    /// A convolution: `[n, g, c, h+H, w+W], [f, g, c, H, W] -> [n, g, f, h, w]`.
    Conv2dNgchwFgchw "linalg.conv_2d_ngchw_fgchw" "ngfhwcHW" ["n g c h+H w+W", "f g c H W", "n g f h w"] Product;
    /// A convolution: `[n, g, c, h+H, w+W], [g, f, c, H, W] -> [n, g, f, h, w]`.
    Conv2dNgchwGfchw "linalg.conv_2d_ngchw_gfchw" "ngfhwcHW" ["n g c h+H w+W", "g f c H W", "n g f h w"] Product;
    /// A convolution: `[n, h+H, w+W, g, c], [g, f, H, W, c] -> [n, h, w, g, f]`.
    Conv2dNhwgcGfhwc "linalg.conv_2d_nhwgc_gfhwc" "nhwgfHWc" ["n h+H w+W g c", "g f H W c", "n h w g f"] Product;
    /// A convolution: `[n, h+H, w+W, g, c], [g, f, H, W, c] -> [n, h, w, g, f]`, with zero points.
    Conv2dNhwgcGfhwcQ "linalg.conv_2d_nhwgc_gfhwc_q" "nhwgfHWc" ["n h+H w+W g c", "g f H W c", "", "", "n h w g f"] Product;
    /// A convolution: `[n, g, c, h+H, w+W], [g, f, c, H, W] -> [n, g, f, h, w]`, with zero points.
    Conv2dNgchwGfchwQ "linalg.conv_2d_ngchw_gfchw_q" "ngfhwcHW" ["n g c h+H w+W", "g f c H W", "", "", "n g f h w"] Product;
    /// A convolution: `[n, d+D, h+H, w+W, c], [D, H, W, c, f] -> [n, d, h, w, f]`.
    Conv3dNdhwcDhwcf "linalg.conv_3d_ndhwc_dhwcf" "ndhwfDHWc" ["n d+D h+H w+W c", "D H W c f", "n d h w f"] Product;
    /// A convolution: `[n, d+D, h+H, w+W, c], [D, H, W, c, f] -> [n, d, h, w, f]`, with zero points.
    Conv3dNdhwcDhwcfQ "linalg.conv_3d_ndhwc_dhwcf_q" "ndhwfDHWc" ["n d+D h+H w+W c", "D H W c f", "", "", "n d h w f"] Product;
    /// A convolution: `[n, c, d+D, h+H, w+W], [f, c, D, H, W] -> [n, f, d, h, w]`.
    Conv3dNcdhwFcdhw "linalg.conv_3d_ncdhw_fcdhw" "nfdhwcDHW" ["n c d+D h+H w+W", "f c D H W", "n f d h w"] Product;
    /// A convolution of each channel alone: `[n, w+W, c], [W, c] -> [n, w, c]`.
    DepthwiseConv1dNwcWc "linalg.depthwise_conv_1d_nwc_wc" "nwcW" ["n w+W c", "W c", "n w c"] Product;
    /// A convolution of each channel alone: `[n, c, w+W], [c, W] -> [n, c, w]`.
    DepthwiseConv1dNcwCw "linalg.depthwise_conv_1d_ncw_cw" "nwcW" ["n c w+W", "c W", "n c w"] Product;
    /// A convolution of each channel alone: `[n, w+W, c], [W, c, m] -> [n, w, c, m]`.
    DepthwiseConv1dNwcWcm "linalg.depthwise_conv_1d_nwc_wcm" "nwcmW" ["n w+W c", "W c m", "n w c m"] Product;
    /// A convolution of each channel alone: `[n, h+H, w+W, c], [H, W, c] -> [n, h, w, c]`.
    DepthwiseConv2dNhwcHwc "linalg.depthwise_conv_2d_nhwc_hwc" "nhwcHW" ["n h+H w+W c", "H W c", "n h w c"] Product;
    /// A convolution of each channel alone: `[n, c, h+H, w+W], [c, H, W] -> [n, c, h, w]`.
    DepthwiseConv2dNchwChw "linalg.depthwise_conv_2d_nchw_chw" "nhwcHW" ["n c h+H w+W", "c H W", "n c h w"] Product;
    /// A convolution of each channel alone: `[n, h+H, w+W, c], [H, W, c] -> [n, h, w, c]`, with zero points.
    DepthwiseConv2dNhwcHwcQ "linalg.depthwise_conv_2d_nhwc_hwc_q" "nhwcHW" ["n h+H w+W c", "H W c", "", "", "n h w c"] Product;
    /// A convolution of each channel alone: `[n, h+H, w+W, c], [H, W, c, m] -> [n, h, w, c, m]`.
    DepthwiseConv2dNhwcHwcm "linalg.depthwise_conv_2d_nhwc_hwcm" "nhwcmHW" ["n h+H w+W c", "H W c m", "n h w c m"] Product;
    /// A convolution of each channel alone: `[n, h+H, w+W, c], [H, W, c, m] -> [n, h, w, c, m]`, with zero points.
    DepthwiseConv2dNhwcHwcmQ "linalg.depthwise_conv_2d_nhwc_hwcm_q" "nhwcmHW" ["n h+H w+W c", "H W c m", "", "", "n h w c m"] Product;
    /// A convolution of each channel alone: `[n, d+D, h+H, w+W, c], [D, H, W, c] -> [n, d, h, w, c]`.
    DepthwiseConv3dNdhwcDhwc "linalg.depthwise_conv_3d_ndhwc_dhwc" "ndhwDHWc" ["n d+D h+H w+W c", "D H W c", "n d h w c"] Product;
    /// A convolution of each channel alone: `[n, c, d+D, h+H, w+W], [c, D, H, W] -> [n, c, d, h, w]`.
    DepthwiseConv3dNcdhwCdhw "linalg.depthwise_conv_3d_ncdhw_cdhw" "ndhwDHWc" ["n c d+D h+H w+W", "c D H W", "n c d h w"] Product;
    /// A convolution of each channel alone: `[n, d+D, h+H, w+W, c], [D, H, W, c, m] -> [n, d, h, w, c, m]`.
    DepthwiseConv3dNdhwcDhwcm "linalg.depthwise_conv_3d_ndhwc_dhwcm" "ndhwmDHWc" ["n d+D h+H w+W c", "D H W c m", "n d h w c m"] Product;
    /// The sum of each window: `[n, h+H, w+W, c], [H, W] -> [n, h, w, c]`.
    PoolingNhwcSum "linalg.pooling_nhwc_sum" "nhwcHW" ["n h+H w+W c", "H W", "n h w c"] Pool(Kind::Add);
    /// The sum of each window: `[n, c, h+H, w+W], [H, W] -> [n, c, h, w]`.
    PoolingNchwSum "linalg.pooling_nchw_sum" "nchwHW" ["n c h+H w+W", "H W", "n c h w"] Pool(Kind::Add);
    /// The maximum of each window: `[n, h+H, w+W, c], [H, W] -> [n, h, w, c]`.
    PoolingNhwcMax "linalg.pooling_nhwc_max" "nhwcHW" ["n h+H w+W c", "H W", "n h w c"] Pool(Kind::MaxSigned);
    /// The maximum of each window: `[n, h+H, w+W, c], [H, W] -> [n, h, w, c]`, unsigned.
    PoolingNhwcMaxUnsigned "linalg.pooling_nhwc_max_unsigned" "nhwcHW" ["n h+H w+W c", "H W", "n h w c"] Pool(Kind::MaxUnsigned);
    /// The maximum of each window: `[n, c, h+H, w+W], [H, W] -> [n, c, h, w]`.
    PoolingNchwMax "linalg.pooling_nchw_max" "nchwHW" ["n c h+H w+W", "H W", "n c h w"] Pool(Kind::MaxSigned);
    /// The minimum of each window: `[n, h+H, w+W, c], [H, W] -> [n, h, w, c]`.
    PoolingNhwcMin "linalg.pooling_nhwc_min" "nhwcHW" ["n h+H w+W c", "H W", "n h w c"] Pool(Kind::MinSigned);
    /// The minimum of each window: `[n, h+H, w+W, c], [H, W] -> [n, h, w, c]`, unsigned.
    PoolingNhwcMinUnsigned "linalg.pooling_nhwc_min_unsigned" "nhwcHW" ["n h+H w+W c", "H W", "n h w c"] Pool(Kind::MinUnsigned);
    /// The sum of each window: `[n, w+W, c], [W] -> [n, w, c]`.
    PoolingNwcSum "linalg.pooling_nwc_sum" "nwcW" ["n w+W c", "W", "n w c"] Pool(Kind::Add);
    /// The sum of each window: `[n, c, w+W], [W] -> [n, c, w]`.
    PoolingNcwSum "linalg.pooling_ncw_sum" "ncwW" ["n c w+W", "W", "n c w"] Pool(Kind::Add);
    /// The maximum of each window: `[n, w+W, c], [W] -> [n, w, c]`.
    PoolingNwcMax "linalg.pooling_nwc_max" "nwcW" ["n w+W c", "W", "n w c"] Pool(Kind::MaxSigned);
    /// The maximum of each window: `[n, w+W, c], [W] -> [n, w, c]`, unsigned.
    PoolingNwcMaxUnsigned "linalg.pooling_nwc_max_unsigned" "nwcW" ["n w+W c", "W", "n w c"] Pool(Kind::MaxUnsigned);
    /// The maximum of each window: `[n, c, w+W], [W] -> [n, c, w]`.
    PoolingNcwMax "linalg.pooling_ncw_max" "ncwW" ["n c w+W", "W", "n c w"] Pool(Kind::MaxSigned);
    /// The minimum of each window: `[n, w+W, c], [W] -> [n, w, c]`.
    PoolingNwcMin "linalg.pooling_nwc_min" "nwcW" ["n w+W c", "W", "n w c"] Pool(Kind::MinSigned);
    /// The minimum of each window: `[n, w+W, c], [W] -> [n, w, c]`, unsigned.
    PoolingNwcMinUnsigned "linalg.pooling_nwc_min_unsigned" "nwcW" ["n w+W c", "W", "n w c"] Pool(Kind::MinUnsigned);
    /// The sum of each window: `[n, d+D, h+H, w+W, c], [D, H, W] -> [n, d, h, w, c]`.
    PoolingNdhwcSum "linalg.pooling_ndhwc_sum" "ndhwcDHW" ["n d+D h+H w+W c", "D H W", "n d h w c"] Pool(Kind::Add);
    /// The maximum of each window: `[n, d+D, h+H, w+W, c], [D, H, W] -> [n, d, h, w, c]`.
    PoolingNdhwcMax "linalg.pooling_ndhwc_max" "ndhwcDHW" ["n d+D h+H w+W c", "D H W", "n d h w c"] Pool(Kind::MaxSigned);
    /// The minimum of each window: `[n, d+D, h+H, w+W, c], [D, H, W] -> [n, d, h, w, c]`.
    PoolingNdhwcMin "linalg.pooling_ndhwc_min" "ndhwcDHW" ["n d+D h+H w+W c", "D H W", "n d h w c"] Pool(Kind::MinSigned);
}
