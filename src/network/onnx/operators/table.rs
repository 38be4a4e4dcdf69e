//! Every operator that is known. A node of any other has no cost.

use std::collections::HashMap;
use std::sync::LazyLock;

use rten_onnx::onnx::DataType;
use rten_shape_inference::ops;

use super::row::Costing::{self, As, By};
use super::row::{Fold, Operator, Reads, Yields};
use super::site::{Outcome, Shape, Site};
use super::{facts, folds, forms, shapes, windows};
use crate::family::reduce::Operation as Reducer;
use crate::family::work::Arithmetic::{Add, Maximum, Minimum, Multiply, Remainder, Subtract};
use crate::family::work::{Activation, Arithmetic, Function, Sampling};
use crate::network::form::Step::{Clamp, Each, Map, Scalar};
use crate::network::form::{Cell, Form, Step};
use crate::network::forward::Kind;

type ShapeRule = fn(&Site<'_>) -> Outcome<Vec<Shape>>;

const fn view(name: &'static str, shapes: ShapeRule, form: Form, fold: Fold) -> Operator {
    Operator::new(name, shapes, As(form)).reading(Reads::FirstWithSettings).folding(fold)
}

/// A view that has no elements but its first input's.
const fn plain_view(name: &'static str, shapes: ShapeRule, form: Form, fold: Fold) -> Operator {
    view(name, shapes, form, fold).describing(facts::of_the_input)
}

const fn loss(name: &'static str, costing: Costing) -> Operator {
    Operator::new(name, shapes::loss, costing).knowing("ignore_index reduction")
}

const fn nonlinearity(name: &'static str, activation: Activation) -> Operator {
    Operator::new(name, shapes::same, As(Form::Activation(activation)))
}

const fn activation(name: &'static str, steps: &'static [Step]) -> Operator {
    Operator::new(name, shapes::same, As(Form::Steps(Kind::Activation, steps)))
}

const fn function(name: &'static str, steps: &'static [Step], formula: fn(f64) -> f64) -> Operator {
    Operator::new(name, shapes::same, As(Form::Steps(Kind::Other, steps))).folding(Fold::Map(formula))
}

const fn arithmetic(name: &'static str, operation: Arithmetic, fold: Fold) -> Operator {
    Operator::new(name, shapes::broadcast, As(Form::Arithmetic(operation))).folding(fold)
}

const fn logic(name: &'static str, fold: Fold) -> Operator {
    Operator::new(name, shapes::broadcast, As(Form::Logic)).yielding(Yields::Always(DataType::BOOL)).folding(fold)
}

const fn bitwise(name: &'static str) -> Operator {
    Operator::new(name, shapes::broadcast, As(Form::Logic))
}

const fn reduction(name: &'static str, reducer: Reducer) -> Operator {
    Operator::new(name, shapes::reduce, As(Form::Reduce(reducer)))
        .knowing("axes keepdims noop_with_empty_axes")
        .reading(Reads::FirstWithSettings)
}

const fn index_of(name: &'static str, reducer: Reducer) -> Operator {
    Operator::new(name, shapes::arg_reduce, As(Form::Reduce(reducer)))
        .knowing("axis keepdims select_last_index")
        .yielding(Yields::Always(DataType::INT64))
}

const fn convolution(name: &'static str) -> Operator {
    Operator::new(name, windows::conv_shapes, By(windows::conv_form))
        .knowing("auto_pad dilations group kernel_shape output_padding output_shape pads strides")
        .refusing(windows::refusal)
}

const fn pool(name: &'static str) -> Operator {
    Operator::new(name, windows::pool_shapes, By(windows::pool_form))
        .knowing("auto_pad ceil_mode count_include_pad dilations kernel_shape pads storage_order strides")
        .refusing(windows::refusal)
        .noting(windows::pool_caveat)
        .yielding(Yields::ValuesAndIndices)
}

const fn global_pool(name: &'static str) -> Operator {
    Operator::new(name, |site| shapes::by_shapes(&ops::GlobalPool, site), By(windows::global_pool_form))
}

const fn recurrent(name: &'static str, costing: Costing) -> Operator {
    Operator::new(name, shapes::recurrent, costing)
        .knowing("activations activation_alpha activation_beta clip direction hidden_size input_forget layout linear_before_reset")
        .refusing(forms::recurrent_refusal)
}

const fn resizing(name: &'static str) -> Operator {
    Operator::new(name, shapes::resize, By(forms::resize))
        .knowing(
            "antialias axes coordinate_transformation_mode cubic_coeff_a exclude_outside extrapolation_value \
             keep_aspect_ratio_policy mode nearest_mode scales",
        )
        .refusing(forms::resize_refusal)
        .reading(Reads::FirstWithSettings)
}

const fn random(name: &'static str, shapes: ShapeRule, sampling: Sampling) -> Operator {
    Operator::new(name, shapes, As(Form::Random(sampling)))
        .knowing("dtype high low mean scale seed shape")
        .reading(Reads::Nothing)
        .yielding(Yields::Always(DataType::FLOAT))
}

const fn of_a_shape(name: &'static str, shapes: ShapeRule, fold: Fold) -> Operator {
    Operator::new(name, shapes, Costing::None)
        .reading(Reads::Nothing)
        .yielding(Yields::Always(DataType::INT64))
        .folding(fold)
}

const LSTM: Cell =
    Cell { gates: 4, sigmoid_gates: 3, activation: Activation::Tanh, activations: 2, multiplies: 3, adds: 1 };
const GRU: Cell =
    Cell { gates: 3, sigmoid_gates: 2, activation: Activation::Tanh, activations: 1, multiplies: 2, adds: 2 };
const RNN: Cell =
    Cell { gates: 1, sigmoid_gates: 0, activation: Activation::Tanh, activations: 1, multiplies: 0, adds: 0 };
const HYPERBOLIC: &[Step] = &[Map(Function::Exponent), Map(Function::Inverse), Each(Add), Scalar(Multiply)];
const INVERSE_HYPERBOLIC: &[Step] =
    &[Map(Function::Square), Scalar(Add), Map(Function::Sqrt), Each(Add), Map(Function::Logarithm)];
const EXPONENTIAL_UNIT: &[Step] = &[Map(Function::ExponentMinusOne), Scalar(Multiply), Each(Maximum)];

const PRODUCTS: &[Operator] = &[
    convolution("Conv"),
    convolution("ConvTranspose"),
    Operator::new("MatMul", shapes::matmul, By(forms::matmul)),
    Operator::new("Gemm", shapes::gemm, By(forms::gemm)).knowing("alpha beta broadcast transA transB"),
    Operator::new("Einsum", shapes::einsum, By(forms::einsum)).knowing("equation").refusing(forms::einsum_refusal),
    Operator::new("STFT", shapes::spectrogram, By(forms::spectrogram))
        .knowing("onesided")
        .reading(Reads::FirstWithSettings)
        .noting(|_| Some("is an STFT, which is costed as a product, since PopLibs has no FFT")),
];

const POOLS: &[Operator] =
    &[pool("MaxPool"), pool("AveragePool"), global_pool("GlobalMaxPool"), global_pool("GlobalAveragePool")];

const NORMS: &[Operator] = &[
    Operator::new("BatchNormalization", shapes::batch_norm, By(forms::batch_norm))
        .knowing("epsilon is_test momentum spatial training_mode"),
    Operator::new("LayerNormalization", shapes::layer_norm, By(forms::norm)).knowing("axis epsilon stash_type"),
    Operator::new("RMSNormalization", shapes::same, By(forms::norm)).knowing("axis epsilon stash_type"),
    Operator::new("GroupNormalization", shapes::same, By(forms::group_norm)).knowing("epsilon num_groups stash_type"),
    Operator::new("InstanceNormalization", shapes::same, By(forms::group_norm)).knowing("epsilon"),
    Operator::new("LRN", shapes::same, By(forms::local_response_norm)).knowing("alpha beta bias size"),
];

const SEQUENCES: &[Operator] = &[
    Operator::new("Softmax", shapes::same, By(forms::softmax)).knowing("axis"),
    Operator::new("LogSoftmax", shapes::same, By(forms::softmax)).knowing("axis"),
    Operator::new("Attention", shapes::attention, By(forms::attention)).knowing(
        "is_causal kv_num_heads left_window_size q_num_heads qk_matmul_output_mode right_window_size scale softcap \
             softmax_precision",
    ),
    Operator::new("RotaryEmbedding", shapes::same, As(Form::Rotary))
        .knowing("interleaved num_heads rotary_embedding_dim"),
    recurrent("LSTM", By(|site| forms::recurrent(site, LSTM))),
    recurrent("GRU", By(|site| forms::recurrent(site, GRU))),
    recurrent("RNN", By(|site| forms::recurrent(site, RNN))),
];

const LOSSES: &[Operator] = &[
    loss("SoftmaxCrossEntropyLoss", By(forms::cross_entropy)),
    loss("NegativeLogLikelihoodLoss", By(|site| Ok(Form::NegativeLogLikelihood { labels: site.elems(1)? }))),
];

const ACTIVATIONS: &[Operator] = &[
    nonlinearity("Relu", Activation::Relu).folding(Fold::Map(|value| value.max(0.0))),
    nonlinearity("Sigmoid", Activation::Sigmoid).folding(Fold::Map(|value| 1.0 / (1.0 + libm::exp(-value)))),
    nonlinearity("Tanh", Activation::Tanh).folding(Fold::Map(libm::tanh)),
    nonlinearity("Swish", Activation::Swish).knowing("alpha"),
    Operator::new("Gelu", shapes::same, By(forms::gelu)).knowing("approximate"),
    activation("Clip", &[Clamp]).knowing("max min").folding(Fold::ByIndex(folds::clip)),
    activation("HardSigmoid", &[Scalar(Multiply), Scalar(Add), Clamp]).knowing("alpha beta"),
    activation("HardSwish", &[Scalar(Multiply), Scalar(Add), Clamp, Each(Multiply)]),
    activation("LeakyRelu", &[Scalar(Multiply), Each(Maximum)]).knowing("alpha"),
    activation("PRelu", &[Each(Multiply), Each(Maximum)]),
    activation("Elu", EXPONENTIAL_UNIT).knowing("alpha"),
    activation("Selu", EXPONENTIAL_UNIT).knowing("alpha gamma"),
    activation("Celu", EXPONENTIAL_UNIT).knowing("alpha"),
    activation("Softplus", &[Map(Function::Exponent), Map(Function::LogarithmOnePlus)]),
    activation(
        "Mish",
        &[Map(Function::Exponent), Map(Function::LogarithmOnePlus), Map(Function::Tanh), Each(Multiply)],
    ),
];

const FUNCTIONS: &[Operator] = &[
    function("Abs", &[Map(Function::Absolute)], f64::abs),
    function("Neg", &[Map(Function::Negate)], |value| -value),
    function("Exp", &[Map(Function::Exponent)], libm::exp),
    function("Log", &[Map(Function::Logarithm)], libm::log),
    function("Sqrt", &[Map(Function::Sqrt)], f64::sqrt),
    function("Reciprocal", &[Map(Function::Inverse)], f64::recip),
    function("Erf", &[Map(Function::Erf)], libm::erf),
    function("Sin", &[Map(Function::Sin)], libm::sin),
    function("Cos", &[Map(Function::Cos)], libm::cos),
    function("Tan", &[Map(Function::Tan)], libm::tan),
    function("Asin", &[Map(Function::Asin)], libm::asin),
    function("Acos", &[Map(Function::Asin)], libm::acos),
    function("Atan", &[Map(Function::Asin)], libm::atan),
    function("Sinh", HYPERBOLIC, libm::sinh),
    function("Cosh", HYPERBOLIC, libm::cosh),
    function("Asinh", INVERSE_HYPERBOLIC, libm::asinh),
    function("Acosh", INVERSE_HYPERBOLIC, libm::acosh),
    function("Atanh", INVERSE_HYPERBOLIC, libm::atanh),
    function("Expm1", &[Map(Function::ExponentMinusOne)], libm::expm1),
    function("Log1p", &[Map(Function::LogarithmOnePlus)], libm::log1p),
    function("Floor", &[Map(Function::Floor)], f64::floor),
    function("Ceil", &[Map(Function::Ceil)], f64::ceil),
    function("Round", &[Map(Function::Round)], f64::round_ties_even),
    function("Sign", &[Map(Function::Signum)], |value| if value == 0.0 { 0.0 } else { value.signum() }),
];

const ARITHMETIC: &[Operator] = &[
    arithmetic("Add", Add, Fold::Combine(|left, right| left + right)),
    arithmetic("Sum", Add, Fold::Combine(|left, right| left + right)),
    arithmetic("Mean", Add, Fold::None),
    arithmetic("Sub", Subtract, Fold::Combine(|left, right| left - right)),
    arithmetic("Mul", Multiply, Fold::Combine(|left, right| left * right)),
    Operator::new("Div", shapes::broadcast, By(forms::divide)).folding(Fold::Combine(|left, right| left / right)),
    Operator::new("Pow", shapes::broadcast, By(forms::power)).folding(Fold::Combine(libm::pow)),
    arithmetic("Mod", Remainder, Fold::ByIndex(folds::remainder)).knowing("fmod"),
    arithmetic("Max", Maximum, Fold::Combine(f64::max)),
    arithmetic("Min", Minimum, Fold::Combine(f64::min)),
];

const LOGIC: &[Operator] = &[
    logic("Equal", Fold::Combine(|left, right| (left == right).into())),
    logic("Greater", Fold::Combine(|left, right| (left > right).into())),
    logic("GreaterOrEqual", Fold::Combine(|left, right| (left >= right).into())),
    logic("Less", Fold::Combine(|left, right| (left < right).into())),
    logic("LessOrEqual", Fold::Combine(|left, right| (left <= right).into())),
    logic("IsNaN", Fold::Map(|value| value.is_nan().into())),
    logic("IsInf", Fold::None).knowing("detect_negative detect_positive"),
    logic("And", Fold::Combine(f64::min)),
    logic("Or", Fold::Combine(f64::max)),
    logic("Xor", Fold::Combine(|left, right| (left != right).into())),
    logic("Not", Fold::Map(|value| (value == 0.0).into())),
    bitwise("BitShift").knowing("direction"),
    bitwise("BitwiseAnd"),
    bitwise("BitwiseNot"),
    bitwise("BitwiseOr"),
    bitwise("BitwiseXor"),
    Operator::new("Where", shapes::broadcast, As(Form::Select))
        .yielding(Yields::AsInput(1))
        .folding(Fold::ByIndex(folds::select)),
    Operator::new("Trilu", shapes::same, As(Form::Triangle)).knowing("upper"),
    Operator::new("Cast", shapes::same, By(forms::cast))
        .knowing("round_mode saturate to")
        .describing(facts::cast)
        .yielding(Yields::ByAttribute)
        .folding(Fold::Same),
    Operator::new("CastLike", shapes::same, By(forms::cast))
        .knowing("round_mode saturate")
        .describing(facts::cast)
        .reading(Reads::First)
        .yielding(Yields::AsInput(1))
        .folding(Fold::Same),
    Operator::new("Range", shapes::range, As(Form::Logic)).knowing("stash_type").folding(Fold::ByIndex(folds::range)),
    Operator::new("OneHot", shapes::one_hot, As(Form::Logic))
        .knowing("axis")
        .reading(Reads::FirstWithSettings)
        .yielding(Yields::AsInput(2)),
];

const REDUCTIONS: &[Operator] = &[
    reduction("ReduceSum", Reducer::Add)
        .folding(Fold::ByIndex(|site, _| folds::whole_reduction(site, |sum, next| sum + next))),
    reduction("ReduceMean", Reducer::Add),
    reduction("ReduceL1", Reducer::Add),
    reduction("ReduceLogSum", Reducer::Add),
    reduction("ReduceL2", Reducer::SquareAdd),
    reduction("ReduceSumSquare", Reducer::SquareAdd),
    reduction("ReduceLogSumExp", Reducer::LogAdd),
    reduction("ReduceProd", Reducer::Mul)
        .folding(Fold::ByIndex(|site, _| folds::whole_reduction(site, |product, next| product * next))),
    reduction("ReduceMax", Reducer::Max).folding(Fold::ByIndex(|site, _| folds::whole_reduction(site, f64::max))),
    reduction("ReduceMin", Reducer::Min).folding(Fold::ByIndex(|site, _| folds::whole_reduction(site, f64::min))),
    index_of("ArgMax", Reducer::Max),
    index_of("ArgMin", Reducer::Min),
    Operator::new("CumSum", shapes::same, By(forms::running_sum)).knowing("exclusive reverse"),
    Operator::new("TopK", shapes::top_k, By(forms::top_k))
        .knowing("axis k largest sorted")
        .reading(Reads::FirstWithSettings)
        .yielding(Yields::ValuesAndIndices),
];

const LOOKUPS: &[Operator] = &[
    Operator::new("Gather", shapes::gather, By(forms::gather)).knowing("axis").folding(Fold::ByIndex(folds::gather)),
    Operator::new("GatherND", shapes::gather_nd, By(forms::gather)).knowing("batch_dims"),
    Operator::new("GatherElements", |site| shapes::by_shapes(&ops::GatherElements, site), By(forms::gather))
        .knowing("axis"),
    Operator::new("ScatterND", shapes::same, By(forms::scatter)).knowing("reduction"),
    Operator::new("ScatterElements", shapes::same, By(forms::scatter)).knowing("axis reduction"),
    resizing("Resize"),
    resizing("Upsample"),
];

const RANDOM: &[Operator] = &[
    Operator::new("Dropout", shapes::same, By(forms::dropout))
        .reading(Reads::FirstWithSettings)
        .knowing("is_test ratio seed")
        .yielding(Yields::ValuesAndIndices),
    random("RandomNormal", shapes::given, Sampling::Normal),
    random("RandomNormalLike", shapes::same, Sampling::Normal),
    random("RandomUniform", shapes::given, Sampling::Uniform),
    random("RandomUniformLike", shapes::same, Sampling::Uniform),
];

const VIEWS: &[Operator] = &[
    plain_view("Identity", shapes::same, Form::Identity, Fold::Same),
    plain_view("Reshape", shapes::reshape, Form::Rearrangement, Fold::Same).knowing("allowzero shape"),
    plain_view("Flatten", shapes::flatten, Form::Rearrangement, Fold::Same).knowing("axis"),
    plain_view("Squeeze", shapes::squeeze, Form::Rearrangement, Fold::Same).knowing("axes"),
    plain_view("Unsqueeze", shapes::unsqueeze, Form::Rearrangement, Fold::Same).knowing("axes"),
    plain_view("Transpose", shapes::transpose, Form::Rearrangement, Fold::ByIndex(folds::transpose)).knowing("perm"),
    view("DepthToSpace", shapes::depth_to_space, Form::Rearrangement, Fold::None).knowing("blocksize mode"),
    view("SpaceToDepth", shapes::space_to_depth, Form::Rearrangement, Fold::None).knowing("blocksize mode"),
    view("SplitToSequence", |site| facts::sequence(site).and_then(|_| shapes::same(site)), Form::Part, Fold::None)
        .knowing("axis keepdims")
        .describing(facts::split),
    view("SequenceAt", shapes::sequence_at, Form::Part, Fold::None),
    plain_view("Slice", shapes::slice, Form::Part, Fold::ByIndex(folds::slice)).knowing("axes ends starts"),
    view("Split", shapes::split, Form::Part, Fold::Split).knowing("axis num_outputs split"),
    view("Concat", shapes::concat, Form::Part, Fold::ByIndex(folds::concat)).knowing("axis").reading(Reads::All),
    view("Pad", shapes::pad, Form::Part, Fold::ByIndex(folds::pad)).knowing("mode pads value"),
    view("Expand", shapes::expand, Form::Repetition, Fold::ByIndex(folds::repetition)).describing(facts::expanded),
    plain_view("Tile", shapes::tile, Form::Repetition, Fold::ByIndex(folds::repetition)),
];

/// These have shapes, for where they are constant or `--free` names them.
const WITHOUT_A_COST: &[Operator] = &[
    Operator::new("Constant", shapes::constant, Costing::None)
        .knowing("value value_float value_floats value_int value_ints")
        .yielding(Yields::ByAttribute)
        .folding(Fold::ByIndex(folds::constant)),
    Operator::new("ConstantOfShape", shapes::given, Costing::None)
        .knowing("value")
        .describing(facts::filled)
        .yielding(Yields::ByAttribute)
        .folding(Fold::ByIndex(folds::constant)),
    of_a_shape("Shape", shapes::shape, Fold::ByIndex(folds::shape)).knowing("end start"),
    of_a_shape("Size", shapes::scalar, Fold::ByIndex(folds::size)),
    Operator::new("EyeLike", shapes::same, Costing::None)
        .knowing("dtype k")
        .reading(Reads::Nothing)
        .yielding(Yields::AsAskedOrInput)
        .folding(Fold::ByIndex(folds::eye)),
    Operator::new("NonZero", shapes::non_zero, Costing::None)
        .yielding(Yields::Always(DataType::INT64))
        .folding(Fold::ByIndex(folds::non_zero)),
    Operator::new("DequantizeLinear", shapes::same, Costing::None)
        .knowing("axis block_size output_dtype")
        .yielding(Yields::AsInput(1)),
    Operator::new("QuantizeLinear", shapes::same, Costing::None)
        .knowing("axis block_size output_dtype precision saturate")
        .yielding(Yields::Always(DataType::UINT8)),
    Operator::new("GridSample", |site| shapes::by_shapes(&ops::GridSample, site), Costing::None)
        .knowing("align_corners mode padding_mode"),
];

/// With the headings that `docs/onnx.md` lists them under.
pub const SECTIONS: &[(&str, &[Operator])] = &[
    ("convolutions and products", PRODUCTS),
    ("pools", POOLS),
    ("norms", NORMS),
    ("attention and recurrent layers", SEQUENCES),
    ("losses", LOSSES),
    ("activations", ACTIVATIONS),
    ("functions", FUNCTIONS),
    ("arithmetic", ARITHMETIC),
    ("comparisons, logic and casts", LOGIC),
    ("reductions and sorting", REDUCTIONS),
    ("lookups and resizing", LOOKUPS),
    ("random numbers", RANDOM),
    ("views, which are free", VIEWS),
];

pub fn operator_named(name: &str) -> Option<&'static Operator> {
    static BY_NAME: LazyLock<HashMap<&str, &Operator>> = LazyLock::new(|| {
        let rows = SECTIONS.iter().flat_map(|(_, rows)| *rows).chain(WITHOUT_A_COST);
        rows.map(|row| (row.name, row)).collect()
    });
    BY_NAME.get(name).copied()
}
