//! The one table of a transformer's operations, and the backward rows that follow from it.

use super::config::Config;

pub const KINDS: [&str; 8] =
    ["embedding", "normalisation", "matmul", "bias", "attention", "activation", "dropout", "residual"];

/// One pass over a batch.
pub struct Pass {
    pub batch: u128,
    pub seq: u128,
    pub tiles: u128,
    pub is_training: bool,
    /// The flags that every matmul gets.
    pub matmul_flags: String,
}

pub struct Operation {
    pub name: String,
    pub kind: &'static str,
    pub count: u128,
    /// A command line, without its type and target.
    pub command: String,
    /// Elements that the last operation left in another layout.
    pub moved: u128,
}

/// What a row does, which also says what its gradient does.
enum Work {
    /// `groups`, `rows`, `inner` and `cols`.
    Product([u128; 4]),
    /// `rows` and `cols`.
    Bias([u128; 2]),
    /// The sizes of a gather, whose gradient is a scatter.
    Lookup(String),
    NoGradient(String),
    /// The gradient is the same request.
    Again(String),
    /// So is that of each of its two operands.
    Twice(String),
    /// The forward request, and that of its gradient.
    Pair(String, String),
}

use Work::{Again, Bias, Lookup, NoGradient, Pair, Product, Twice};

fn each(operation: &str, elems: u128) -> String {
    format!("binary {operation} --in-place --elems {elems}")
}

fn with_gradient(command: String) -> Work {
    Pair(command.clone(), command + " --gradient")
}

impl Pass {
    /// Each row has a name, a kind, a count, its work, and the elements moved.
    #[rustfmt::skip]
    fn table(&self, config: &Config) -> [(&'static str, &'static str, u128, Work, u128); 24] {
        let (&Self { batch, seq, .. }, &Config { width, layers, heads, key_heads, head_width, inner_width, activation, .. }) = (self, config);
        let [embedding, normalisation, matmul, bias, attention, activating, dropout, residual] = KINDS;
        let [images, llama, training] = [config.takes_images(), config.is_llama_like, self.is_training].map(u128::from);
        let [qkv_bias, output_bias, mlp_bias] = [config.has_qkv_bias, config.has_output_bias, config.has_mlp_bias].map(u128::from);
        let [words, places, types] = [config.words, config.places, config.token_types].map(|rows| u128::from(rows > 0));
        let (tokens, qkv, up) = (batch * seq, config.qkv_width(), config.up_width());
        let (patches, hidden, inner, attended) = (tokens - batch, tokens * width, tokens * inner_width, heads * head_width);
        let (scores, rotated) = (batch * heads * seq * seq, tokens * (heads + key_heads) * head_width);
        let (groups, queries, lookups) = (batch * key_heads, seq * heads / key_heads, tokens.div_ceil(self.tiles));
        let attention_drops = layers * u128::from(config.drops_attention) * training;

        let lookup = Lookup(format!("--rows {lookups} --cols {width} --lookups {lookups}"));
        let norm = with_gradient(format!("layer-norm --rows {tokens} --cols {width}{}", if config.is_llama_like { " --rms" } else { "" }));
        let softmax = with_gradient(format!("softmax --rows {} --cols {seq}", batch * heads * seq));
        let nonlinearity = format!("nonlinearity {activation} --elems {inner}");
        let nonlinearity = Pair(format!("{nonlinearity} --in-place"), format!("{nonlinearity} --gradient"));
        let drop = |elems: u128| Again(format!("dropout --whole --elems {elems}"));
        [
            ("patches",           embedding,     images,                            Product([1, patches, config.patch, width]),         patches * config.patch),
            ("patch-bias",        embedding,     images,                            Bias([patches, width]),                             0),
            ("lookup",            embedding,     words + places + types,            lookup,                                             hidden),
            ("embedding-add",     embedding,     places + types,                    NoGradient(each("add", hidden)),                    hidden),
            ("norm",              normalisation, 2 * layers + 1,                    norm,                                               hidden),
            ("qkv",               matmul,        layers,                            Product([1, tokens, width, qkv]),                   hidden),
            ("qkv-bias",          bias,          layers * qkv_bias,                 Bias([tokens, qkv]),                                0),
            ("rotary-multiply",   attention,     2 * layers * llama,                Again(each("multiply", rotated)),                   0),
            ("rotary-add",        attention,     layers * llama,                    Again(each("add", rotated)),                        rotated),
            ("scores",            attention,     layers,                            Product([groups, queries, head_width, seq]),        rotated),
            ("scale",             attention,     layers,                            Again(each("multiply --broadcast scalar", scores)), 0),
            ("mask",              attention,     layers * (1 - images),             NoGradient(each("add", scores)),                    0),
            ("softmax",           attention,     layers,                            softmax,                                            scores),
            ("attention-dropout", dropout,       attention_drops,                   drop(scores),                                       0),
            ("context",           attention,     layers,                            Product([groups, queries, seq, head_width]),        scores + tokens * key_heads * head_width),
            ("output",            matmul,        layers,                            Product([1, tokens, attended, width]),              tokens * attended),
            ("up",                matmul,        layers,                            Product([1, tokens, width, up]),                    hidden),
            ("up-bias",           bias,          layers * mlp_bias,                 Bias([tokens, up]),                                 0),
            ("activation",        activating,    layers,                            nonlinearity,                                       0),
            ("gate",              activating,    layers * llama,                    Twice(each("multiply", inner)),                     inner),
            ("down",              matmul,        layers,                            Product([1, tokens, inner_width, width]),           inner),
            ("hidden-bias",       bias,          layers * (output_bias + mlp_bias), Bias([tokens, width]),                              0),
            ("dropout",           dropout,       config.dropouts * training,        drop(hidden),                                       0),
            ("residual",          residual,      2 * layers,                        Again(each("add", hidden)),                         hidden),
        ]
    }

    fn matmul(&self, [groups, rows, inner, cols]: [u128; 4]) -> String {
        format!("matmul --groups {groups} --m {rows} --k {inner} --n {cols} {}", self.matmul_flags)
    }

    /// The forward command, and each backward one with the end of its name and the elements that it moves.
    fn commands(&self, work: Work, moved: u128) -> (String, Vec<(&'static str, String, u128)>) {
        let gradient = |command: String| vec![("gradient", command, moved)];
        let both = |[left, right]: [(String, u128); 2]| {
            vec![("left-gradient", left.0, left.1), ("right-gradient", right.0, right.1)]
        };
        let moving_both_operands =
            |sizes @ [groups, rows, inner, cols]: [u128; 4]| (self.matmul(sizes), groups * inner * (rows + cols));
        match work {
            Product(sizes @ [groups, rows, inner, cols]) => (
                self.matmul(sizes),
                both([[groups, rows, cols, inner], [groups, inner, rows, cols]].map(moving_both_operands)),
            ),
            Bias([1, cols]) => (each("add", cols), Vec::new()),
            Bias([rows, cols]) => {
                (each("add", rows * cols), gradient(format!("reduce add --whole --rows {rows} --cols {cols}")))
            }
            Lookup(sizes) => (format!("gather {sizes} --tiles 1"), gradient(format!("scatter add {sizes} --tiles 1"))),
            NoGradient(command) => (command, Vec::new()),
            Again(command) => (command.clone(), gradient(command)),
            Twice(command) => (command.clone(), both([(command.clone(), moved), (command, moved)])),
            Pair(forward, backward) => (forward, gradient(backward)),
        }
    }

    pub fn operations(&self, config: &Config) -> Vec<Operation> {
        let (mut forward, mut backward) = (Vec::new(), Vec::new());
        for (name, kind, count, work, moved) in self.table(config).into_iter().filter(|&(_, _, count, ..)| count > 0) {
            let row = |name, command: String, moved| {
                let command =
                    if command.contains("--tiles") { command } else { format!("{command} --tiles {}", self.tiles) };
                Operation { name, kind, count, command, moved }
            };
            let (command, gradients) = self.commands(work, moved);
            forward.push(row(name.into(), command, moved));
            backward.extend(
                gradients.into_iter().map(|(end, command, moved)| row(format!("{name}/{end}"), command, moved)),
            );
        }
        forward.extend(backward.into_iter().filter(|_| self.is_training));
        forward
    }
}
