# Print an optspec for argparse to handle cmd's options that are independent of any subcommand.
function __fish_ipucost_global_optspecs
    string join \n h/help V/version
end

function __fish_ipucost_needs_command
    # Figure out if the current invocation already has a command.
    set -l cmd (commandline -opc)
    set -e cmd[1]
    argparse -s (__fish_ipucost_global_optspecs) -- $cmd 2>/dev/null
    or return
    if set -q argv[1]
        # Also print the command, so this can be used to figure out what it is.
        echo $argv[1]
        return 1
    end
    return 0
end

function __fish_ipucost_using_subcommand
    set -l cmd (__fish_ipucost_needs_command)
    test -z "$cmd"
    and return 1
    contains -- $cmd[1] $argv
end

complete -c ipucost -n "__fish_ipucost_needs_command" -s h -l help -d 'Print help'
complete -c ipucost -n "__fish_ipucost_needs_command" -s V -l version -d 'Print version'
complete -c ipucost -n "__fish_ipucost_needs_command" -f -a "vertex" -d 'Any vertex, by the name that a profile shows'
complete -c ipucost -n "__fish_ipucost_needs_command" -f -a "unary" -d 'An operation on one tensor, such as exp, sqrt or sigmoid'
complete -c ipucost -n "__fish_ipucost_needs_command" -f -a "binary" -d 'An operation on two tensors, or with a scalar or a vector'
complete -c ipucost -n "__fish_ipucost_needs_command" -f -a "cast" -d 'A conversion between types, fp8 among them'
complete -c ipucost -n "__fish_ipucost_needs_command" -f -a "scaled-add" -d 'x + by in place and its kin, as in a weight update'
complete -c ipucost -n "__fish_ipucost_needs_command" -f -a "nonlinearity" -d 'An activation such as relu or gelu, or its gradient'
complete -c ipucost -n "__fish_ipucost_needs_command" -f -a "select" -d 'x where a condition z is true, and otherwise y'
complete -c ipucost -n "__fish_ipucost_needs_command" -f -a "clamp" -d 'x raised to a lower bound y, then lowered to an upper z'
complete -c ipucost -n "__fish_ipucost_needs_command" -f -a "has-nan" -d 'Whether a tensor holds NaN, or infinity too'
complete -c ipucost -n "__fish_ipucost_needs_command" -f -a "fill" -d 'A tensor of one value'
complete -c ipucost -n "__fish_ipucost_needs_command" -f -a "iota" -d 'A tensor that counts up'
complete -c ipucost -n "__fish_ipucost_needs_command" -f -a "reduce" -d 'A sum, maximum or the like over a matrix\'s rows or columns'
complete -c ipucost -n "__fish_ipucost_needs_command" -f -a "conv-reduce" -d 'The sum of a convolution\'s or a matmul\'s partial results'
complete -c ipucost -n "__fish_ipucost_needs_command" -f -a "transpose" -d 'Matrices with their rows and columns swapped'
complete -c ipucost -n "__fish_ipucost_needs_command" -f -a "gather" -d 'Rows of a table by their indices, as in an embedding'
complete -c ipucost -n "__fish_ipucost_needs_command" -f -a "scatter" -d 'Updates to a table\'s rows, as in an embedding\'s gradient'
complete -c ipucost -n "__fish_ipucost_needs_command" -f -a "slice" -d 'A run of a table\'s rows, from an offset'
complete -c ipucost -n "__fish_ipucost_needs_command" -f -a "update-slice" -d 'A table with a run of its rows overwritten'
complete -c ipucost -n "__fish_ipucost_needs_command" -f -a "one-hot" -d 'A row for each index, with a one in that place'
complete -c ipucost -n "__fish_ipucost_needs_command" -f -a "loss" -d 'A squared or cross-entropy loss, element by element'
complete -c ipucost -n "__fish_ipucost_needs_command" -f -a "argmax" -d 'The index of a row\'s largest value'
complete -c ipucost -n "__fish_ipucost_needs_command" -f -a "argmin" -d 'The index of a row\'s smallest value'
complete -c ipucost -n "__fish_ipucost_needs_command" -f -a "inv-std-dev" -d 'A norm\'s inverse standard deviations'
complete -c ipucost -n "__fish_ipucost_needs_command" -f -a "compare-swap" -d 'One step of a bitonic sort'
complete -c ipucost -n "__fish_ipucost_needs_command" -f -a "histogram" -d 'Cost and counts of a popops histogram'
complete -c ipucost -n "__fish_ipucost_needs_command" -f -a "loss-scale" -d 'The loss scale for a dump of gradients, and what it loses'
complete -c ipucost -n "__fish_ipucost_needs_command" -f -a "uniform" -d 'Cost and values of poprand\'s uniform'
complete -c ipucost -n "__fish_ipucost_needs_command" -f -a "bernoulli" -d 'Cost and values of poprand\'s Bernoulli'
complete -c ipucost -n "__fish_ipucost_needs_command" -f -a "normal" -d 'Cost and values of poprand\'s normal'
complete -c ipucost -n "__fish_ipucost_needs_command" -f -a "truncated-normal" -d 'Cost and values of poprand\'s truncated normal'
complete -c ipucost -n "__fish_ipucost_needs_command" -f -a "dropout" -d 'Cost and values of poprand\'s dropout, of a file or of ones'
complete -c ipucost -n "__fish_ipucost_needs_command" -f -a "set-seed" -d 'Cost of seeding the generators, and their states'
complete -c ipucost -n "__fish_ipucost_needs_command" -f -a "matmul" -d 'PopLibs\' plan for a dense matrix product, and its cost'
complete -c ipucost -n "__fish_ipucost_needs_command" -f -a "conv" -d 'PopLibs\' plan for a convolution, and its cost'
complete -c ipucost -n "__fish_ipucost_needs_command" -f -a "pool" -d 'A max or average pooling layer, by our model'
complete -c ipucost -n "__fish_ipucost_needs_command" -f -a "sparse-fc" -d 'PopLibs\' plan for a sparse fully connected layer'
complete -c ipucost -n "__fish_ipucost_needs_command" -f -a "softmax" -d 'A softmax over each row, as the sum of its vertices'
complete -c ipucost -n "__fish_ipucost_needs_command" -f -a "layer-norm" -d 'A layer norm or an RMS norm, as the sum of its vertices'
complete -c ipucost -n "__fish_ipucost_needs_command" -f -a "model" -d 'Whether a whole model fits, on how many chips, and how fast'
complete -c ipucost -n "__fish_ipucost_needs_command" -f -a "asm" -d 'Assemble your own kernel, and run it on a model of a tile'
complete -c ipucost -n "__fish_ipucost_needs_command" -f -a "qr-task" -d 'Flops of one GPUQREngine task, and its residual'
complete -c ipucost -n "__fish_ipucost_needs_command" -f -a "qr" -d 'GPUQREngine\'s QR of a front or a sparse matrix, and its R'
complete -c ipucost -n "__fish_ipucost_needs_command" -f -a "total" -d 'The sum of a file\'s cases, each times its repeat'
complete -c ipucost -n "__fish_ipucost_needs_command" -f -a "list" -d 'The families, or the names that match a pattern'
complete -c ipucost -n "__fish_ipucost_needs_command" -f -a "targets" -d 'Every target, with its parameters'
complete -c ipucost -n "__fish_ipucost_needs_command" -f -a "batch" -d 'A record for each request in a file of JSON Lines'
complete -c ipucost -n "__fish_ipucost_needs_command" -f -a "check" -d 'Hold a file\'s cases to their budgets and a baseline'
complete -c ipucost -n "__fish_ipucost_needs_command" -f -a "diff" -d 'What changed between two saved records, and why'
complete -c ipucost -n "__fish_ipucost_needs_command" -f -a "schema" -d 'The JSON Schema of a record'
complete -c ipucost -n "__fish_ipucost_needs_command" -f -a "completions" -d 'A completion script for a shell'
complete -c ipucost -n "__fish_ipucost_needs_command" -f -a "help" -d 'Print this message or the help of the given subcommand(s)'
complete -c ipucost -n "__fish_ipucost_using_subcommand vertex" -l variant -d 'Force a class of vertex; 1d uses a whole tile, and 2d one worker [default: auto]' -r -f -a "auto\t''
1d\t''
2d\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand vertex" -l type -d 'Element type [default: the file\'s own, or else float]' -r -f -a "half\t''
float\t''
int\t''
uint\t''
bool\t''
char\t''
schar\t''
uchar\t''
quarter\t''
short\t''
ushort\t''
longlong\t''
ulonglong\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand vertex" -l elems -d 'Elements: a count such as 4096, 4Ki or 1.5M, or a shape such as 32x128' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand vertex" -l regions -d 'In place of --elems: one worker vertex, over regions of these lengths' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand vertex" -l input -d 'Read .npy, .npz, .safetensors, .bin, .mtx, .csv, .tsv or .txt, perhaps .gz; - is standard input' -r -F
complete -c ipucost -n "__fish_ipucost_using_subcommand vertex" -l tensor -d 'The tensor of a .safetensors or .npz file, or a pattern with * and ?' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand vertex" -l column -d 'The column of a text file, by name or from 1' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand vertex" -l decimal -d 'The decimal mark of a text file, where it could be either' -r -f -a "point\t''
comma\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand vertex" -l input-format -d 'The file\'s format [default: by its extension; text for standard input]' -r -f -a "npy\t''
npz\t''
safetensors\t''
json\t''
bin\t''
raw\t''
mtx\t''
csv\t''
tsv\t''
txt\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand vertex" -l seed -d 'The 64-bit seed [default: 0]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand vertex" -l seed-modifier -d 'The 32-bit seed modifier [default: 0]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand vertex" -l target -d 'The chip [default: mk2]' -r -f -a "mk1\t''
mk2\t''
bow\t''
c600\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand vertex" -l tiles -d 'Lay the tensor over at most this many tiles [default: 1]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand vertex" -l workers -d 'Override the workers on a tile' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand vertex" -l data-path-width -d 'Override the data path\'s width' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand vertex" -l clock -d 'Override the tile clock, such as 1.85G' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand vertex" -l tile-memory -d 'Override the memory of a tile, such as 624Ki' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand vertex" -l model -d 'Which model gives `cycles`: PopLibs\' estimator with its known faults corrected, that estimator as it is, or a count of the assembly [default: auto]' -r -f -a "auto\t''
poplibs\t''
counted\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand vertex" -l broadcast -d 'The second operand is a scalar, or has a value for each column (inner) or row (outer) [default: none; scalar for the variance operations]' -r -f -a "none\t''
scalar\t''
inner\t''
outer\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand vertex" -l cols -d 'The length of a row, for inner and outer' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand vertex" -l slices -d 'For inner with --variant 1d: groups of rows on a tile, each with its own vector [default: 1]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand vertex" -l b-type -d 'The second operand\'s type: float for a scalar that multiplies halves [default: --type]' -r -f -a "half\t''
float\t''
int\t''
uint\t''
bool\t''
char\t''
schar\t''
uchar\t''
quarter\t''
short\t''
ushort\t''
longlong\t''
ulonglong\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand vertex" -l to -d 'With a scalar, another type for a variance or for a comparison of uint [default: the operation\'s own]' -r -f -a "half\t''
float\t''
int\t''
uint\t''
bool\t''
char\t''
schar\t''
uchar\t''
quarter\t''
short\t''
ushort\t''
longlong\t''
ulonglong\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand vertex" -l input2 -d 'The file of the second operand' -r -F
complete -c ipucost -n "__fish_ipucost_using_subcommand vertex" -l tensor2 -d 'Its tensor [default: that of --tensor]' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand vertex" -l column2 -d 'Its column [default: that of --column]' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand vertex" -l value -d 'The second operand, if it is a scalar [default: 1]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand vertex" -l fp8 -d 'The format of a quarter: its sign, exponent and fraction bits [default: 143]' -r -f -a "143\t''
152\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand vertex" -l fp8-scale -d 'A quarter\'s values are times 2 to this power [default: 0]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand vertex" -l to-fp8 -d 'As --fp8, for the result [default: 143]' -r -f -a "143\t''
152\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand vertex" -l to-fp8-scale -d 'As --fp8-scale, for the result [default: 0]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand vertex" -l form -d 'What replaces x; add is x + by, and subtract x - by [default: add]' -r -f -a "add\t''
subtract\t''
ax-plus-by\t''
ax-minus-by\t''
x-minus-ax-plus-by\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand vertex" -l scale-type -d 'The type of a and b [default: --type]' -r -f -a "half\t''
float\t''
int\t''
uint\t''
bool\t''
char\t''
schar\t''
uchar\t''
quarter\t''
short\t''
ushort\t''
longlong\t''
ulonglong\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand vertex" -l scale-a -d 'a, the scale of x [default: 1]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand vertex" -l scale-b -d 'b, the scale of y [default: 1]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand vertex" -l input3 -d 'The file of the third operand' -r -F
complete -c ipucost -n "__fish_ipucost_using_subcommand vertex" -l tensor3 -d 'Its tensor [default: that of --tensor]' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand vertex" -l column3 -d 'Its column [default: that of --column]' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand vertex" -l min -d 'With scalar values, the one where the condition is false [default: 0]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand vertex" -l max -d 'With scalar values, the one where it is true [default: 1]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand vertex" -l rows -d 'Rows of the matrix' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand vertex" -l batch -d 'With --whole: matrices, each reduced by itself [default: 1]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand vertex" -l over -d 'The axis that goes: over rows leaves a value for each column [default: rows]' -r -f -a "rows\t''
cols\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand vertex" -l scale -d 'Multiply the results; for log-add, add to them' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand vertex" -l pieces -d 'For default, scalar-regions and strided-outer: each output\'s values come in this many pieces [default: 1]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand vertex" -l matrices -d 'Matrices, each transposed by itself [default: 1]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand vertex" -l lookups -d 'Indices, each of which picks a row' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand vertex" -l count -d 'Rows in the slice [default: 1]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand vertex" -l offset -d 'The first of them; they wrap round the end [default: 0]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand vertex" -l index-type -d 'The type of an index: uint or int [default: uint]' -r -f -a "half\t''
float\t''
int\t''
uint\t''
bool\t''
char\t''
schar\t''
uchar\t''
quarter\t''
short\t''
ushort\t''
longlong\t''
ulonglong\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand vertex" -l on -d 'The value at each row\'s index [default: 1]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand vertex" -l off -d 'The value elsewhere [default: 0]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand vertex" -l power-type -d 'The type of the powers [default: --type]' -r -f -a "half\t''
float\t''
int\t''
uint\t''
bool\t''
char\t''
schar\t''
uchar\t''
quarter\t''
short\t''
ushort\t''
longlong\t''
ulonglong\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand vertex" -l eps -d 'Added to each variance [default: 1e-5]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand vertex" -l distance -d 'Between the two elements of a comparison [default: 1]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand vertex" -l run-length -d 'Comparisons before the direction turns [default: --distance]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand vertex" -l values -d 'The type of values that move with the keys' -r -f -a "half\t''
float\t''
int\t''
uint\t''
bool\t''
char\t''
schar\t''
uchar\t''
quarter\t''
short\t''
ushort\t''
longlong\t''
ulonglong\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand vertex" -l bins -d 'Even bins; the two at the ends are open [default: 16]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand vertex" -l range -d 'The range of the even bins, also as LO..HI [default: that of the data]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand vertex" -l limits -d 'The limits between bins, instead of even bins; 1/64, 2^-14 and 2^-24..2^15:x2 work too' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand vertex" -l split -d 'How a tile\'s workers share the work [default: auto]' -r -f -a "auto\t''
by-limit\t''
by-data\t''
2d\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand vertex" -l misalign -d 'Elements by which the data starts past an 8-byte boundary [default: 0]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand vertex" -l prob -d 'The chance of a 1 [default: 0.5]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand vertex" -l mean -d 'The mean [default: 0]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand vertex" -l std-dev -d 'The standard deviation [default: 1]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand vertex" -l alpha -d 'Keep values within this many standard deviations [default: 2]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand vertex" -l iterations -d 'Retries before a value is set to the mean [default: from alpha]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand vertex" -l keep-prob -d 'The chance that an element is kept [default: 0.5]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand vertex" -l budget -d 'Exit with 3 if a metric is above N, such as cycles=50k; may be repeated' -r -f -a "cycles\t''
poplibs_cycles\t''
counted_cycles\t''
flops\t''
seconds\t''
tile_bytes\t''
tiles_used\t''
sync_cycles\t''
exchange_cycles\t''
compute_cycles\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand vertex" -l sweep -d 'Vary a flag: type=half,float or bins=2..64:2 or elems=1Ki..64Ki:x2; may be repeated' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand vertex" -l maximize -d 'Find the largest value of a flag, such as batch, that keeps to --budget' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand vertex" -l minimize -d 'Find the smallest value of a flag, such as tiles, that keeps to --budget' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand vertex" -l threads -d 'The most threads for the kernel [default: one per core]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand vertex" -l simd -d 'The instruction set for the kernel' -r -f -a "auto\t''
avx512\t''
avx2\t''
neon\t''
scalar\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand vertex" -l output -d 'Write the kernel\'s values as .npy, .bin or .csv' -r -F
complete -c ipucost -n "__fish_ipucost_using_subcommand vertex" -l compare -d 'Exit with 3 unless this file holds the kernel\'s values' -r -F
complete -c ipucost -n "__fish_ipucost_using_subcommand vertex" -l compare-tensor -d 'Its tensor [default: that of --tensor]' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand vertex" -l compare-column -d 'Its column [default: that of --column]' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand vertex" -l rtol -d 'Relative tolerance of --compare [default: what rounding can explain]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand vertex" -l atol -d 'Absolute tolerance of --compare [default: what rounding can explain]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand vertex" -l format -d 'How to print' -r -f -a "table\t''
json\t''
csv\t''
markdown\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand vertex" -l print -d 'Print bare values: a metric such as cycles, a path such as output.counts, or several with commas' -r -f -a "cycles\t''
poplibs_cycles\t''
counted_cycles\t''
flops\t''
seconds\t''
tile_bytes\t''
tiles_used\t''
sync_cycles\t''
exchange_cycles\t''
compute_cycles\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand vertex" -l plot -d 'Draw a sweep, the steps of a cost or the kernel\'s output' -r -F
complete -c ipucost -n "__fish_ipucost_using_subcommand vertex" -l in-place -d 'The result replaces the first operand'
complete -c ipucost -n "__fish_ipucost_using_subcommand vertex" -l half -d 'The same as --type half'
complete -c ipucost -n "__fish_ipucost_using_subcommand vertex" -l float -d 'The same as --type float'
complete -c ipucost -n "__fish_ipucost_using_subcommand vertex" -l int -d 'The same as --type int'
complete -c ipucost -n "__fish_ipucost_using_subcommand vertex" -l header -d 'The first row of a text file names its columns'
complete -c ipucost -n "__fish_ipucost_using_subcommand vertex" -l no-header -d 'The first row of a text file is data'
complete -c ipucost -n "__fish_ipucost_using_subcommand vertex" -l comments -d 'A line of a text file that starts with # is a comment, even if it looks like a row'
complete -c ipucost -n "__fish_ipucost_using_subcommand vertex" -l no-comments -d 'A line of a text file that starts with # is a row'
complete -c ipucost -n "__fish_ipucost_using_subcommand vertex" -l unaligned -d 'For outer: the rows do not start on whole vectors'
complete -c ipucost -n "__fish_ipucost_using_subcommand vertex" -l constrained -d 'x and y are in different memory elements, as with PopLibs\' optimizeForSpeed'
complete -c ipucost -n "__fish_ipucost_using_subcommand vertex" -l gradient -d 'The backward pass, whose second operand is the gradient of the output'
complete -c ipucost -n "__fish_ipucost_using_subcommand vertex" -l or-inf -d 'Look for infinities too'
complete -c ipucost -n "__fish_ipucost_using_subcommand vertex" -l update -d 'Add the results to a tensor that is already there'
complete -c ipucost -n "__fish_ipucost_using_subcommand vertex" -l whole -d 'Cost the whole PopLibs call, with its sync and exchange, by our own model'
complete -c ipucost -n "__fish_ipucost_using_subcommand vertex" -l stable -d 'The powers are already about the mean'
complete -c ipucost -n "__fish_ipucost_using_subcommand vertex" -l secondary -d 'The values break ties'
complete -c ipucost -n "__fish_ipucost_using_subcommand vertex" -l reverse -d 'They break them backwards'
complete -c ipucost -n "__fish_ipucost_using_subcommand vertex" -l output-values -d 'The kernel\'s output is the values, not the keys'
complete -c ipucost -n "__fish_ipucost_using_subcommand vertex" -l abs -d 'Count magnitudes'
complete -c ipucost -n "__fish_ipucost_using_subcommand vertex" -l skip-missing -d 'Leave out a text file\'s empty and NA cells, as is the default'
complete -c ipucost -n "__fish_ipucost_using_subcommand vertex" -l keep-missing -d 'Count a text file\'s empty and NA cells as NaN'
complete -c ipucost -n "__fish_ipucost_using_subcommand vertex" -l explain -d 'Show where the cost comes from'
complete -c ipucost -n "__fish_ipucost_using_subcommand vertex" -l estimate-only -d 'Do not run the kernel'
complete -c ipucost -n "__fish_ipucost_using_subcommand vertex" -l run -d 'Run the kernel, even for large work or many requests'
complete -c ipucost -n "__fish_ipucost_using_subcommand vertex" -l json -d 'The same as --format json'
complete -c ipucost -n "__fish_ipucost_using_subcommand vertex" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c ipucost -n "__fish_ipucost_using_subcommand unary" -l variant -d 'Force a class of vertex; 1d uses a whole tile, and 2d one worker [default: auto]' -r -f -a "auto\t''
1d\t''
2d\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand unary" -l type -d 'Element type [default: the file\'s own, or else float]' -r -f -a "half\t''
float\t''
int\t''
uint\t''
bool\t''
short\t''
ushort\t''
longlong\t''
ulonglong\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand unary" -l elems -d 'Elements: a count such as 4096, 4Ki or 1.5M, or a shape such as 32x128' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand unary" -l regions -d 'In place of --elems: one worker vertex, over regions of these lengths' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand unary" -l input -d 'Read .npy, .npz, .safetensors, .bin, .mtx, .csv, .tsv or .txt, perhaps .gz; - is standard input' -r -F
complete -c ipucost -n "__fish_ipucost_using_subcommand unary" -l tensor -d 'The tensor of a .safetensors or .npz file, or a pattern with * and ?' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand unary" -l column -d 'The column of a text file, by name or from 1' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand unary" -l decimal -d 'The decimal mark of a text file, where it could be either' -r -f -a "point\t''
comma\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand unary" -l input-format -d 'The file\'s format [default: by its extension; text for standard input]' -r -f -a "npy\t''
npz\t''
safetensors\t''
json\t''
bin\t''
raw\t''
mtx\t''
csv\t''
tsv\t''
txt\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand unary" -l seed -d 'The 64-bit seed [default: 0]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand unary" -l seed-modifier -d 'The 32-bit seed modifier [default: 0]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand unary" -l target -d 'The chip [default: mk2]' -r -f -a "mk1\t''
mk2\t''
bow\t''
c600\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand unary" -l tiles -d 'Lay the tensor over at most this many tiles [default: 1]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand unary" -l workers -d 'Override the workers on a tile' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand unary" -l data-path-width -d 'Override the data path\'s width' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand unary" -l clock -d 'Override the tile clock, such as 1.85G' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand unary" -l tile-memory -d 'Override the memory of a tile, such as 624Ki' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand unary" -l model -d 'Which model gives `cycles`: PopLibs\' estimator with its known faults corrected, that estimator as it is, or a count of the assembly [default: auto]' -r -f -a "auto\t''
poplibs\t''
counted\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand unary" -l budget -d 'Exit with 3 if a metric is above N, such as cycles=50k; may be repeated' -r -f -a "cycles\t''
poplibs_cycles\t''
counted_cycles\t''
flops\t''
seconds\t''
tile_bytes\t''
tiles_used\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand unary" -l sweep -d 'Vary a flag: type=half,float or bins=2..64:2 or elems=1Ki..64Ki:x2; may be repeated' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand unary" -l maximize -d 'Find the largest value of a flag, such as batch, that keeps to --budget' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand unary" -l minimize -d 'Find the smallest value of a flag, such as tiles, that keeps to --budget' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand unary" -l threads -d 'The most threads for the kernel [default: one per core]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand unary" -l simd -d 'The instruction set for the kernel' -r -f -a "auto\t''
avx512\t''
avx2\t''
neon\t''
scalar\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand unary" -l output -d 'Write the kernel\'s values as .npy, .bin or .csv' -r -F
complete -c ipucost -n "__fish_ipucost_using_subcommand unary" -l compare -d 'Exit with 3 unless this file holds the kernel\'s values' -r -F
complete -c ipucost -n "__fish_ipucost_using_subcommand unary" -l compare-tensor -d 'Its tensor [default: that of --tensor]' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand unary" -l compare-column -d 'Its column [default: that of --column]' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand unary" -l rtol -d 'Relative tolerance of --compare [default: what rounding can explain]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand unary" -l atol -d 'Absolute tolerance of --compare [default: what rounding can explain]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand unary" -l format -d 'How to print' -r -f -a "table\t''
json\t''
csv\t''
markdown\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand unary" -l print -d 'Print bare values: a metric such as cycles, a path such as output.counts, or several with commas' -r -f -a "cycles\t''
poplibs_cycles\t''
counted_cycles\t''
flops\t''
seconds\t''
tile_bytes\t''
tiles_used\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand unary" -l plot -d 'Draw a sweep, the steps of a cost or the kernel\'s output' -r -F
complete -c ipucost -n "__fish_ipucost_using_subcommand unary" -l in-place -d 'The result replaces the first operand'
complete -c ipucost -n "__fish_ipucost_using_subcommand unary" -l half -d 'The same as --type half'
complete -c ipucost -n "__fish_ipucost_using_subcommand unary" -l float -d 'The same as --type float'
complete -c ipucost -n "__fish_ipucost_using_subcommand unary" -l int -d 'The same as --type int'
complete -c ipucost -n "__fish_ipucost_using_subcommand unary" -l header -d 'The first row of a text file names its columns'
complete -c ipucost -n "__fish_ipucost_using_subcommand unary" -l no-header -d 'The first row of a text file is data'
complete -c ipucost -n "__fish_ipucost_using_subcommand unary" -l comments -d 'A line of a text file that starts with # is a comment, even if it looks like a row'
complete -c ipucost -n "__fish_ipucost_using_subcommand unary" -l no-comments -d 'A line of a text file that starts with # is a row'
complete -c ipucost -n "__fish_ipucost_using_subcommand unary" -l explain -d 'Show where the cost comes from'
complete -c ipucost -n "__fish_ipucost_using_subcommand unary" -l estimate-only -d 'Do not run the kernel'
complete -c ipucost -n "__fish_ipucost_using_subcommand unary" -l run -d 'Run the kernel, even for large work or many requests'
complete -c ipucost -n "__fish_ipucost_using_subcommand unary" -l json -d 'The same as --format json'
complete -c ipucost -n "__fish_ipucost_using_subcommand unary" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c ipucost -n "__fish_ipucost_using_subcommand binary" -l broadcast -d 'The second operand is a scalar, or has a value for each column (inner) or row (outer) [default: none; scalar for the variance operations]' -r -f -a "none\t''
scalar\t''
inner\t''
outer\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand binary" -l cols -d 'The length of a row, for inner and outer' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand binary" -l slices -d 'For inner with --variant 1d: groups of rows on a tile, each with its own vector [default: 1]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand binary" -l b-type -d 'The second operand\'s type: float for a scalar that multiplies halves [default: --type]' -r -f -a "half\t''
float\t''
int\t''
uint\t''
bool\t''
char\t''
schar\t''
uchar\t''
quarter\t''
short\t''
ushort\t''
longlong\t''
ulonglong\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand binary" -l to -d 'With a scalar, another type for a variance or for a comparison of uint [default: the operation\'s own]' -r -f -a "half\t''
float\t''
int\t''
uint\t''
bool\t''
char\t''
schar\t''
uchar\t''
quarter\t''
short\t''
ushort\t''
longlong\t''
ulonglong\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand binary" -l variant -d 'Force a class of vertex; 1d uses a whole tile, and 2d one worker [default: auto]' -r -f -a "auto\t''
1d\t''
2d\t''
each\t''
hadamard\t''
by-row\t''
by-column\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand binary" -l input2 -d 'The file of the second operand' -r -F
complete -c ipucost -n "__fish_ipucost_using_subcommand binary" -l tensor2 -d 'Its tensor [default: that of --tensor]' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand binary" -l column2 -d 'Its column [default: that of --column]' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand binary" -l value -d 'The second operand, if it is a scalar [default: 1]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand binary" -l type -d 'Element type [default: the file\'s own, or else float]' -r -f -a "half\t''
float\t''
int\t''
uint\t''
bool\t''
short\t''
ushort\t''
longlong\t''
ulonglong\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand binary" -l elems -d 'Elements: a count such as 4096, 4Ki or 1.5M, or a shape such as 32x128' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand binary" -l regions -d 'In place of --elems: one worker vertex, over regions of these lengths' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand binary" -l input -d 'Read .npy, .npz, .safetensors, .bin, .mtx, .csv, .tsv or .txt, perhaps .gz; - is standard input' -r -F
complete -c ipucost -n "__fish_ipucost_using_subcommand binary" -l tensor -d 'The tensor of a .safetensors or .npz file, or a pattern with * and ?' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand binary" -l column -d 'The column of a text file, by name or from 1' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand binary" -l decimal -d 'The decimal mark of a text file, where it could be either' -r -f -a "point\t''
comma\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand binary" -l input-format -d 'The file\'s format [default: by its extension; text for standard input]' -r -f -a "npy\t''
npz\t''
safetensors\t''
json\t''
bin\t''
raw\t''
mtx\t''
csv\t''
tsv\t''
txt\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand binary" -l seed -d 'The 64-bit seed [default: 0]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand binary" -l seed-modifier -d 'The 32-bit seed modifier [default: 0]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand binary" -l target -d 'The chip [default: mk2]' -r -f -a "mk1\t''
mk2\t''
bow\t''
c600\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand binary" -l tiles -d 'Lay the tensor over at most this many tiles [default: 1]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand binary" -l workers -d 'Override the workers on a tile' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand binary" -l data-path-width -d 'Override the data path\'s width' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand binary" -l clock -d 'Override the tile clock, such as 1.85G' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand binary" -l tile-memory -d 'Override the memory of a tile, such as 624Ki' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand binary" -l model -d 'Which model gives `cycles`: PopLibs\' estimator with its known faults corrected, that estimator as it is, or a count of the assembly [default: auto]' -r -f -a "auto\t''
poplibs\t''
counted\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand binary" -l budget -d 'Exit with 3 if a metric is above N, such as cycles=50k; may be repeated' -r -f -a "cycles\t''
poplibs_cycles\t''
counted_cycles\t''
flops\t''
seconds\t''
tile_bytes\t''
tiles_used\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand binary" -l sweep -d 'Vary a flag: type=half,float or bins=2..64:2 or elems=1Ki..64Ki:x2; may be repeated' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand binary" -l maximize -d 'Find the largest value of a flag, such as batch, that keeps to --budget' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand binary" -l minimize -d 'Find the smallest value of a flag, such as tiles, that keeps to --budget' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand binary" -l threads -d 'The most threads for the kernel [default: one per core]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand binary" -l simd -d 'The instruction set for the kernel' -r -f -a "auto\t''
avx512\t''
avx2\t''
neon\t''
scalar\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand binary" -l output -d 'Write the kernel\'s values as .npy, .bin or .csv' -r -F
complete -c ipucost -n "__fish_ipucost_using_subcommand binary" -l compare -d 'Exit with 3 unless this file holds the kernel\'s values' -r -F
complete -c ipucost -n "__fish_ipucost_using_subcommand binary" -l compare-tensor -d 'Its tensor [default: that of --tensor]' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand binary" -l compare-column -d 'Its column [default: that of --column]' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand binary" -l rtol -d 'Relative tolerance of --compare [default: what rounding can explain]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand binary" -l atol -d 'Absolute tolerance of --compare [default: what rounding can explain]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand binary" -l format -d 'How to print' -r -f -a "table\t''
json\t''
csv\t''
markdown\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand binary" -l print -d 'Print bare values: a metric such as cycles, a path such as output.counts, or several with commas' -r -f -a "cycles\t''
poplibs_cycles\t''
counted_cycles\t''
flops\t''
seconds\t''
tile_bytes\t''
tiles_used\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand binary" -l plot -d 'Draw a sweep, the steps of a cost or the kernel\'s output' -r -F
complete -c ipucost -n "__fish_ipucost_using_subcommand binary" -l in-place -d 'The result replaces the first operand'
complete -c ipucost -n "__fish_ipucost_using_subcommand binary" -l unaligned -d 'For outer: the rows do not start on whole vectors'
complete -c ipucost -n "__fish_ipucost_using_subcommand binary" -l half -d 'The same as --type half'
complete -c ipucost -n "__fish_ipucost_using_subcommand binary" -l float -d 'The same as --type float'
complete -c ipucost -n "__fish_ipucost_using_subcommand binary" -l int -d 'The same as --type int'
complete -c ipucost -n "__fish_ipucost_using_subcommand binary" -l header -d 'The first row of a text file names its columns'
complete -c ipucost -n "__fish_ipucost_using_subcommand binary" -l no-header -d 'The first row of a text file is data'
complete -c ipucost -n "__fish_ipucost_using_subcommand binary" -l comments -d 'A line of a text file that starts with # is a comment, even if it looks like a row'
complete -c ipucost -n "__fish_ipucost_using_subcommand binary" -l no-comments -d 'A line of a text file that starts with # is a row'
complete -c ipucost -n "__fish_ipucost_using_subcommand binary" -l explain -d 'Show where the cost comes from'
complete -c ipucost -n "__fish_ipucost_using_subcommand binary" -l estimate-only -d 'Do not run the kernel'
complete -c ipucost -n "__fish_ipucost_using_subcommand binary" -l run -d 'Run the kernel, even for large work or many requests'
complete -c ipucost -n "__fish_ipucost_using_subcommand binary" -l json -d 'The same as --format json'
complete -c ipucost -n "__fish_ipucost_using_subcommand binary" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c ipucost -n "__fish_ipucost_using_subcommand cast" -l to -d 'The result\'s type' -r -f -a "half\t''
float\t''
int\t''
uint\t''
bool\t''
char\t''
schar\t''
uchar\t''
quarter\t''
short\t''
ushort\t''
longlong\t''
ulonglong\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand cast" -l variant -d 'Force a class of vertex; 1d uses a whole tile, and 2d one worker [default: auto]' -r -f -a "auto\t''
1d\t''
2d\t''
single\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand cast" -l fp8 -d 'The format of a quarter: its sign, exponent and fraction bits [default: 143]' -r -f -a "143\t''
152\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand cast" -l fp8-scale -d 'A quarter\'s values are times 2 to this power [default: 0]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand cast" -l to-fp8 -d 'As --fp8, for the result [default: 143]' -r -f -a "143\t''
152\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand cast" -l to-fp8-scale -d 'As --fp8-scale, for the result [default: 0]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand cast" -l type -d 'Element type [default: the file\'s own, or else float]' -r -f -a "half\t''
float\t''
int\t''
uint\t''
bool\t''
char\t''
schar\t''
uchar\t''
quarter\t''
short\t''
ushort\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand cast" -l elems -d 'Elements: a count such as 4096, 4Ki or 1.5M, or a shape such as 32x128' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand cast" -l regions -d 'In place of --elems: one worker vertex, over regions of these lengths' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand cast" -l input -d 'Read .npy, .npz, .safetensors, .bin, .mtx, .csv, .tsv or .txt, perhaps .gz; - is standard input' -r -F
complete -c ipucost -n "__fish_ipucost_using_subcommand cast" -l tensor -d 'The tensor of a .safetensors or .npz file, or a pattern with * and ?' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand cast" -l column -d 'The column of a text file, by name or from 1' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand cast" -l decimal -d 'The decimal mark of a text file, where it could be either' -r -f -a "point\t''
comma\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand cast" -l input-format -d 'The file\'s format [default: by its extension; text for standard input]' -r -f -a "npy\t''
npz\t''
safetensors\t''
json\t''
bin\t''
raw\t''
mtx\t''
csv\t''
tsv\t''
txt\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand cast" -l seed -d 'The 64-bit seed [default: 0]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand cast" -l seed-modifier -d 'The 32-bit seed modifier [default: 0]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand cast" -l target -d 'The chip [default: mk2]' -r -f -a "mk1\t''
mk2\t''
bow\t''
c600\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand cast" -l tiles -d 'Lay the tensor over at most this many tiles [default: 1]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand cast" -l workers -d 'Override the workers on a tile' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand cast" -l data-path-width -d 'Override the data path\'s width' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand cast" -l clock -d 'Override the tile clock, such as 1.85G' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand cast" -l tile-memory -d 'Override the memory of a tile, such as 624Ki' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand cast" -l model -d 'Which model gives `cycles`: PopLibs\' estimator with its known faults corrected, that estimator as it is, or a count of the assembly [default: auto]' -r -f -a "auto\t''
poplibs\t''
counted\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand cast" -l budget -d 'Exit with 3 if a metric is above N, such as cycles=50k; may be repeated' -r -f -a "cycles\t''
poplibs_cycles\t''
counted_cycles\t''
flops\t''
seconds\t''
tile_bytes\t''
tiles_used\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand cast" -l sweep -d 'Vary a flag: type=half,float or bins=2..64:2 or elems=1Ki..64Ki:x2; may be repeated' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand cast" -l maximize -d 'Find the largest value of a flag, such as batch, that keeps to --budget' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand cast" -l minimize -d 'Find the smallest value of a flag, such as tiles, that keeps to --budget' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand cast" -l threads -d 'The most threads for the kernel [default: one per core]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand cast" -l simd -d 'The instruction set for the kernel' -r -f -a "auto\t''
avx512\t''
avx2\t''
neon\t''
scalar\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand cast" -l output -d 'Write the kernel\'s values as .npy, .bin or .csv' -r -F
complete -c ipucost -n "__fish_ipucost_using_subcommand cast" -l compare -d 'Exit with 3 unless this file holds the kernel\'s values' -r -F
complete -c ipucost -n "__fish_ipucost_using_subcommand cast" -l compare-tensor -d 'Its tensor [default: that of --tensor]' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand cast" -l compare-column -d 'Its column [default: that of --column]' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand cast" -l rtol -d 'Relative tolerance of --compare [default: what rounding can explain]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand cast" -l atol -d 'Absolute tolerance of --compare [default: what rounding can explain]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand cast" -l format -d 'How to print' -r -f -a "table\t''
json\t''
csv\t''
markdown\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand cast" -l print -d 'Print bare values: a metric such as cycles, a path such as output.counts, or several with commas' -r -f -a "cycles\t''
poplibs_cycles\t''
counted_cycles\t''
flops\t''
seconds\t''
tile_bytes\t''
tiles_used\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand cast" -l plot -d 'Draw a sweep, the steps of a cost or the kernel\'s output' -r -F
complete -c ipucost -n "__fish_ipucost_using_subcommand cast" -l half -d 'The same as --type half'
complete -c ipucost -n "__fish_ipucost_using_subcommand cast" -l float -d 'The same as --type float'
complete -c ipucost -n "__fish_ipucost_using_subcommand cast" -l int -d 'The same as --type int'
complete -c ipucost -n "__fish_ipucost_using_subcommand cast" -l header -d 'The first row of a text file names its columns'
complete -c ipucost -n "__fish_ipucost_using_subcommand cast" -l no-header -d 'The first row of a text file is data'
complete -c ipucost -n "__fish_ipucost_using_subcommand cast" -l comments -d 'A line of a text file that starts with # is a comment, even if it looks like a row'
complete -c ipucost -n "__fish_ipucost_using_subcommand cast" -l no-comments -d 'A line of a text file that starts with # is a row'
complete -c ipucost -n "__fish_ipucost_using_subcommand cast" -l explain -d 'Show where the cost comes from'
complete -c ipucost -n "__fish_ipucost_using_subcommand cast" -l estimate-only -d 'Do not run the kernel'
complete -c ipucost -n "__fish_ipucost_using_subcommand cast" -l run -d 'Run the kernel, even for large work or many requests'
complete -c ipucost -n "__fish_ipucost_using_subcommand cast" -l json -d 'The same as --format json'
complete -c ipucost -n "__fish_ipucost_using_subcommand cast" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c ipucost -n "__fish_ipucost_using_subcommand scaled-add" -l form -d 'What replaces x; add is x + by, and subtract x - by [default: add]' -r -f -a "add\t''
subtract\t''
ax-plus-by\t''
ax-minus-by\t''
x-minus-ax-plus-by\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand scaled-add" -l b-type -d 'The type of y [default: --type]' -r -f -a "half\t''
float\t''
int\t''
uint\t''
bool\t''
char\t''
schar\t''
uchar\t''
quarter\t''
short\t''
ushort\t''
longlong\t''
ulonglong\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand scaled-add" -l scale-type -d 'The type of a and b [default: --type]' -r -f -a "half\t''
float\t''
int\t''
uint\t''
bool\t''
char\t''
schar\t''
uchar\t''
quarter\t''
short\t''
ushort\t''
longlong\t''
ulonglong\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand scaled-add" -l variant -d 'Force a class of vertex; 1d uses a whole tile, and 2d one worker [default: auto]' -r -f -a "auto\t''
1d\t''
2d\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand scaled-add" -l input2 -d 'The file of the second operand' -r -F
complete -c ipucost -n "__fish_ipucost_using_subcommand scaled-add" -l tensor2 -d 'Its tensor [default: that of --tensor]' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand scaled-add" -l column2 -d 'Its column [default: that of --column]' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand scaled-add" -l scale-a -d 'a, the scale of x [default: 1]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand scaled-add" -l scale-b -d 'b, the scale of y [default: 1]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand scaled-add" -l type -d 'Element type [default: the file\'s own, or else float]' -r -f -a "half\t''
float\t''
int\t''
uint\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand scaled-add" -l elems -d 'Elements: a count such as 4096, 4Ki or 1.5M, or a shape such as 32x128' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand scaled-add" -l regions -d 'In place of --elems: one worker vertex, over regions of these lengths' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand scaled-add" -l input -d 'Read .npy, .npz, .safetensors, .bin, .mtx, .csv, .tsv or .txt, perhaps .gz; - is standard input' -r -F
complete -c ipucost -n "__fish_ipucost_using_subcommand scaled-add" -l tensor -d 'The tensor of a .safetensors or .npz file, or a pattern with * and ?' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand scaled-add" -l column -d 'The column of a text file, by name or from 1' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand scaled-add" -l decimal -d 'The decimal mark of a text file, where it could be either' -r -f -a "point\t''
comma\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand scaled-add" -l input-format -d 'The file\'s format [default: by its extension; text for standard input]' -r -f -a "npy\t''
npz\t''
safetensors\t''
json\t''
bin\t''
raw\t''
mtx\t''
csv\t''
tsv\t''
txt\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand scaled-add" -l seed -d 'The 64-bit seed [default: 0]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand scaled-add" -l seed-modifier -d 'The 32-bit seed modifier [default: 0]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand scaled-add" -l target -d 'The chip [default: mk2]' -r -f -a "mk1\t''
mk2\t''
bow\t''
c600\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand scaled-add" -l tiles -d 'Lay the tensor over at most this many tiles [default: 1]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand scaled-add" -l workers -d 'Override the workers on a tile' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand scaled-add" -l data-path-width -d 'Override the data path\'s width' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand scaled-add" -l clock -d 'Override the tile clock, such as 1.85G' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand scaled-add" -l tile-memory -d 'Override the memory of a tile, such as 624Ki' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand scaled-add" -l model -d 'Which model gives `cycles`: PopLibs\' estimator with its known faults corrected, that estimator as it is, or a count of the assembly [default: auto]' -r -f -a "auto\t''
poplibs\t''
counted\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand scaled-add" -l budget -d 'Exit with 3 if a metric is above N, such as cycles=50k; may be repeated' -r -f -a "cycles\t''
poplibs_cycles\t''
counted_cycles\t''
flops\t''
seconds\t''
tile_bytes\t''
tiles_used\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand scaled-add" -l sweep -d 'Vary a flag: type=half,float or bins=2..64:2 or elems=1Ki..64Ki:x2; may be repeated' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand scaled-add" -l maximize -d 'Find the largest value of a flag, such as batch, that keeps to --budget' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand scaled-add" -l minimize -d 'Find the smallest value of a flag, such as tiles, that keeps to --budget' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand scaled-add" -l threads -d 'The most threads for the kernel [default: one per core]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand scaled-add" -l simd -d 'The instruction set for the kernel' -r -f -a "auto\t''
avx512\t''
avx2\t''
neon\t''
scalar\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand scaled-add" -l output -d 'Write the kernel\'s values as .npy, .bin or .csv' -r -F
complete -c ipucost -n "__fish_ipucost_using_subcommand scaled-add" -l compare -d 'Exit with 3 unless this file holds the kernel\'s values' -r -F
complete -c ipucost -n "__fish_ipucost_using_subcommand scaled-add" -l compare-tensor -d 'Its tensor [default: that of --tensor]' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand scaled-add" -l compare-column -d 'Its column [default: that of --column]' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand scaled-add" -l rtol -d 'Relative tolerance of --compare [default: what rounding can explain]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand scaled-add" -l atol -d 'Absolute tolerance of --compare [default: what rounding can explain]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand scaled-add" -l format -d 'How to print' -r -f -a "table\t''
json\t''
csv\t''
markdown\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand scaled-add" -l print -d 'Print bare values: a metric such as cycles, a path such as output.counts, or several with commas' -r -f -a "cycles\t''
poplibs_cycles\t''
counted_cycles\t''
flops\t''
seconds\t''
tile_bytes\t''
tiles_used\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand scaled-add" -l plot -d 'Draw a sweep, the steps of a cost or the kernel\'s output' -r -F
complete -c ipucost -n "__fish_ipucost_using_subcommand scaled-add" -l constrained -d 'x and y are in different memory elements, as with PopLibs\' optimizeForSpeed'
complete -c ipucost -n "__fish_ipucost_using_subcommand scaled-add" -l half -d 'The same as --type half'
complete -c ipucost -n "__fish_ipucost_using_subcommand scaled-add" -l float -d 'The same as --type float'
complete -c ipucost -n "__fish_ipucost_using_subcommand scaled-add" -l int -d 'The same as --type int'
complete -c ipucost -n "__fish_ipucost_using_subcommand scaled-add" -l header -d 'The first row of a text file names its columns'
complete -c ipucost -n "__fish_ipucost_using_subcommand scaled-add" -l no-header -d 'The first row of a text file is data'
complete -c ipucost -n "__fish_ipucost_using_subcommand scaled-add" -l comments -d 'A line of a text file that starts with # is a comment, even if it looks like a row'
complete -c ipucost -n "__fish_ipucost_using_subcommand scaled-add" -l no-comments -d 'A line of a text file that starts with # is a row'
complete -c ipucost -n "__fish_ipucost_using_subcommand scaled-add" -l explain -d 'Show where the cost comes from'
complete -c ipucost -n "__fish_ipucost_using_subcommand scaled-add" -l estimate-only -d 'Do not run the kernel'
complete -c ipucost -n "__fish_ipucost_using_subcommand scaled-add" -l run -d 'Run the kernel, even for large work or many requests'
complete -c ipucost -n "__fish_ipucost_using_subcommand scaled-add" -l json -d 'The same as --format json'
complete -c ipucost -n "__fish_ipucost_using_subcommand scaled-add" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c ipucost -n "__fish_ipucost_using_subcommand nonlinearity" -l variant -d 'Force a class of vertex; 1d uses a whole tile, and 2d one worker [default: auto]' -r -f -a "auto\t''
1d\t''
2d\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand nonlinearity" -l input2 -d 'The file of the second operand' -r -F
complete -c ipucost -n "__fish_ipucost_using_subcommand nonlinearity" -l tensor2 -d 'Its tensor [default: that of --tensor]' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand nonlinearity" -l column2 -d 'Its column [default: that of --column]' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand nonlinearity" -l type -d 'Element type [default: the file\'s own, or else float]' -r -f -a "half\t''
float\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand nonlinearity" -l elems -d 'Elements: a count such as 4096, 4Ki or 1.5M, or a shape such as 32x128' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand nonlinearity" -l regions -d 'In place of --elems: one worker vertex, over regions of these lengths' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand nonlinearity" -l input -d 'Read .npy, .npz, .safetensors, .bin, .mtx, .csv, .tsv or .txt, perhaps .gz; - is standard input' -r -F
complete -c ipucost -n "__fish_ipucost_using_subcommand nonlinearity" -l tensor -d 'The tensor of a .safetensors or .npz file, or a pattern with * and ?' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand nonlinearity" -l column -d 'The column of a text file, by name or from 1' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand nonlinearity" -l decimal -d 'The decimal mark of a text file, where it could be either' -r -f -a "point\t''
comma\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand nonlinearity" -l input-format -d 'The file\'s format [default: by its extension; text for standard input]' -r -f -a "npy\t''
npz\t''
safetensors\t''
json\t''
bin\t''
raw\t''
mtx\t''
csv\t''
tsv\t''
txt\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand nonlinearity" -l seed -d 'The 64-bit seed [default: 0]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand nonlinearity" -l seed-modifier -d 'The 32-bit seed modifier [default: 0]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand nonlinearity" -l target -d 'The chip [default: mk2]' -r -f -a "mk1\t''
mk2\t''
bow\t''
c600\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand nonlinearity" -l tiles -d 'Lay the tensor over at most this many tiles [default: 1]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand nonlinearity" -l workers -d 'Override the workers on a tile' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand nonlinearity" -l data-path-width -d 'Override the data path\'s width' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand nonlinearity" -l clock -d 'Override the tile clock, such as 1.85G' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand nonlinearity" -l tile-memory -d 'Override the memory of a tile, such as 624Ki' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand nonlinearity" -l model -d 'Which model gives `cycles`: PopLibs\' estimator with its known faults corrected, that estimator as it is, or a count of the assembly [default: auto]' -r -f -a "auto\t''
poplibs\t''
counted\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand nonlinearity" -l budget -d 'Exit with 3 if a metric is above N, such as cycles=50k; may be repeated' -r -f -a "cycles\t''
poplibs_cycles\t''
counted_cycles\t''
flops\t''
seconds\t''
tile_bytes\t''
tiles_used\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand nonlinearity" -l sweep -d 'Vary a flag: type=half,float or bins=2..64:2 or elems=1Ki..64Ki:x2; may be repeated' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand nonlinearity" -l maximize -d 'Find the largest value of a flag, such as batch, that keeps to --budget' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand nonlinearity" -l minimize -d 'Find the smallest value of a flag, such as tiles, that keeps to --budget' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand nonlinearity" -l threads -d 'The most threads for the kernel [default: one per core]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand nonlinearity" -l simd -d 'The instruction set for the kernel' -r -f -a "auto\t''
avx512\t''
avx2\t''
neon\t''
scalar\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand nonlinearity" -l output -d 'Write the kernel\'s values as .npy, .bin or .csv' -r -F
complete -c ipucost -n "__fish_ipucost_using_subcommand nonlinearity" -l compare -d 'Exit with 3 unless this file holds the kernel\'s values' -r -F
complete -c ipucost -n "__fish_ipucost_using_subcommand nonlinearity" -l compare-tensor -d 'Its tensor [default: that of --tensor]' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand nonlinearity" -l compare-column -d 'Its column [default: that of --column]' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand nonlinearity" -l rtol -d 'Relative tolerance of --compare [default: what rounding can explain]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand nonlinearity" -l atol -d 'Absolute tolerance of --compare [default: what rounding can explain]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand nonlinearity" -l format -d 'How to print' -r -f -a "table\t''
json\t''
csv\t''
markdown\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand nonlinearity" -l print -d 'Print bare values: a metric such as cycles, a path such as output.counts, or several with commas' -r -f -a "cycles\t''
poplibs_cycles\t''
counted_cycles\t''
flops\t''
seconds\t''
tile_bytes\t''
tiles_used\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand nonlinearity" -l plot -d 'Draw a sweep, the steps of a cost or the kernel\'s output' -r -F
complete -c ipucost -n "__fish_ipucost_using_subcommand nonlinearity" -l in-place -d 'The result replaces the first operand'
complete -c ipucost -n "__fish_ipucost_using_subcommand nonlinearity" -l gradient -d 'The backward pass, whose second operand is the gradient of the output'
complete -c ipucost -n "__fish_ipucost_using_subcommand nonlinearity" -l half -d 'The same as --type half'
complete -c ipucost -n "__fish_ipucost_using_subcommand nonlinearity" -l float -d 'The same as --type float'
complete -c ipucost -n "__fish_ipucost_using_subcommand nonlinearity" -l int -d 'The same as --type int'
complete -c ipucost -n "__fish_ipucost_using_subcommand nonlinearity" -l header -d 'The first row of a text file names its columns'
complete -c ipucost -n "__fish_ipucost_using_subcommand nonlinearity" -l no-header -d 'The first row of a text file is data'
complete -c ipucost -n "__fish_ipucost_using_subcommand nonlinearity" -l comments -d 'A line of a text file that starts with # is a comment, even if it looks like a row'
complete -c ipucost -n "__fish_ipucost_using_subcommand nonlinearity" -l no-comments -d 'A line of a text file that starts with # is a row'
complete -c ipucost -n "__fish_ipucost_using_subcommand nonlinearity" -l explain -d 'Show where the cost comes from'
complete -c ipucost -n "__fish_ipucost_using_subcommand nonlinearity" -l estimate-only -d 'Do not run the kernel'
complete -c ipucost -n "__fish_ipucost_using_subcommand nonlinearity" -l run -d 'Run the kernel, even for large work or many requests'
complete -c ipucost -n "__fish_ipucost_using_subcommand nonlinearity" -l json -d 'The same as --format json'
complete -c ipucost -n "__fish_ipucost_using_subcommand nonlinearity" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c ipucost -n "__fish_ipucost_using_subcommand select" -l broadcast -d 'Which operands are scalars [default: none]' -r -f -a "none\t''
values\t''
condition\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand select" -l input2 -d 'The file of the second operand' -r -F
complete -c ipucost -n "__fish_ipucost_using_subcommand select" -l tensor2 -d 'Its tensor [default: that of --tensor]' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand select" -l column2 -d 'Its column [default: that of --column]' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand select" -l input3 -d 'The file of the third operand' -r -F
complete -c ipucost -n "__fish_ipucost_using_subcommand select" -l tensor3 -d 'Its tensor [default: that of --tensor]' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand select" -l column3 -d 'Its column [default: that of --column]' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand select" -l value -d 'The condition, if it is a scalar [default: 1]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand select" -l min -d 'With scalar values, the one where the condition is false [default: 0]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand select" -l max -d 'With scalar values, the one where it is true [default: 1]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand select" -l type -d 'Element type [default: the file\'s own, or else float]' -r -f -a "half\t''
float\t''
int\t''
uint\t''
bool\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand select" -l elems -d 'Elements: a count such as 4096, 4Ki or 1.5M, or a shape such as 32x128' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand select" -l regions -d 'In place of --elems: one worker vertex, over regions of these lengths' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand select" -l input -d 'Read .npy, .npz, .safetensors, .bin, .mtx, .csv, .tsv or .txt, perhaps .gz; - is standard input' -r -F
complete -c ipucost -n "__fish_ipucost_using_subcommand select" -l tensor -d 'The tensor of a .safetensors or .npz file, or a pattern with * and ?' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand select" -l column -d 'The column of a text file, by name or from 1' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand select" -l decimal -d 'The decimal mark of a text file, where it could be either' -r -f -a "point\t''
comma\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand select" -l input-format -d 'The file\'s format [default: by its extension; text for standard input]' -r -f -a "npy\t''
npz\t''
safetensors\t''
json\t''
bin\t''
raw\t''
mtx\t''
csv\t''
tsv\t''
txt\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand select" -l seed -d 'The 64-bit seed [default: 0]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand select" -l seed-modifier -d 'The 32-bit seed modifier [default: 0]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand select" -l target -d 'The chip [default: mk2]' -r -f -a "mk1\t''
mk2\t''
bow\t''
c600\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand select" -l tiles -d 'Lay the tensor over at most this many tiles [default: 1]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand select" -l workers -d 'Override the workers on a tile' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand select" -l data-path-width -d 'Override the data path\'s width' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand select" -l clock -d 'Override the tile clock, such as 1.85G' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand select" -l tile-memory -d 'Override the memory of a tile, such as 624Ki' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand select" -l model -d 'Which model gives `cycles`: PopLibs\' estimator with its known faults corrected, that estimator as it is, or a count of the assembly [default: auto]' -r -f -a "auto\t''
poplibs\t''
counted\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand select" -l budget -d 'Exit with 3 if a metric is above N, such as cycles=50k; may be repeated' -r -f -a "cycles\t''
poplibs_cycles\t''
counted_cycles\t''
flops\t''
seconds\t''
tile_bytes\t''
tiles_used\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand select" -l sweep -d 'Vary a flag: type=half,float or bins=2..64:2 or elems=1Ki..64Ki:x2; may be repeated' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand select" -l maximize -d 'Find the largest value of a flag, such as batch, that keeps to --budget' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand select" -l minimize -d 'Find the smallest value of a flag, such as tiles, that keeps to --budget' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand select" -l threads -d 'The most threads for the kernel [default: one per core]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand select" -l simd -d 'The instruction set for the kernel' -r -f -a "auto\t''
avx512\t''
avx2\t''
neon\t''
scalar\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand select" -l output -d 'Write the kernel\'s values as .npy, .bin or .csv' -r -F
complete -c ipucost -n "__fish_ipucost_using_subcommand select" -l compare -d 'Exit with 3 unless this file holds the kernel\'s values' -r -F
complete -c ipucost -n "__fish_ipucost_using_subcommand select" -l compare-tensor -d 'Its tensor [default: that of --tensor]' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand select" -l compare-column -d 'Its column [default: that of --column]' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand select" -l rtol -d 'Relative tolerance of --compare [default: what rounding can explain]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand select" -l atol -d 'Absolute tolerance of --compare [default: what rounding can explain]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand select" -l format -d 'How to print' -r -f -a "table\t''
json\t''
csv\t''
markdown\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand select" -l print -d 'Print bare values: a metric such as cycles, a path such as output.counts, or several with commas' -r -f -a "cycles\t''
poplibs_cycles\t''
counted_cycles\t''
flops\t''
seconds\t''
tile_bytes\t''
tiles_used\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand select" -l plot -d 'Draw a sweep, the steps of a cost or the kernel\'s output' -r -F
complete -c ipucost -n "__fish_ipucost_using_subcommand select" -l in-place -d 'The result replaces the first operand'
complete -c ipucost -n "__fish_ipucost_using_subcommand select" -l half -d 'The same as --type half'
complete -c ipucost -n "__fish_ipucost_using_subcommand select" -l float -d 'The same as --type float'
complete -c ipucost -n "__fish_ipucost_using_subcommand select" -l int -d 'The same as --type int'
complete -c ipucost -n "__fish_ipucost_using_subcommand select" -l header -d 'The first row of a text file names its columns'
complete -c ipucost -n "__fish_ipucost_using_subcommand select" -l no-header -d 'The first row of a text file is data'
complete -c ipucost -n "__fish_ipucost_using_subcommand select" -l comments -d 'A line of a text file that starts with # is a comment, even if it looks like a row'
complete -c ipucost -n "__fish_ipucost_using_subcommand select" -l no-comments -d 'A line of a text file that starts with # is a row'
complete -c ipucost -n "__fish_ipucost_using_subcommand select" -l explain -d 'Show where the cost comes from'
complete -c ipucost -n "__fish_ipucost_using_subcommand select" -l estimate-only -d 'Do not run the kernel'
complete -c ipucost -n "__fish_ipucost_using_subcommand select" -l run -d 'Run the kernel, even for large work or many requests'
complete -c ipucost -n "__fish_ipucost_using_subcommand select" -l json -d 'The same as --format json'
complete -c ipucost -n "__fish_ipucost_using_subcommand select" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c ipucost -n "__fish_ipucost_using_subcommand clamp" -l broadcast -d 'Which operands are scalars [default: none]' -r -f -a "none\t''
bounds\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand clamp" -l input2 -d 'The file of the second operand' -r -F
complete -c ipucost -n "__fish_ipucost_using_subcommand clamp" -l tensor2 -d 'Its tensor [default: that of --tensor]' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand clamp" -l column2 -d 'Its column [default: that of --column]' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand clamp" -l input3 -d 'The file of the third operand' -r -F
complete -c ipucost -n "__fish_ipucost_using_subcommand clamp" -l tensor3 -d 'Its tensor [default: that of --tensor]' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand clamp" -l column3 -d 'Its column [default: that of --column]' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand clamp" -l min -d 'With --broadcast bounds, the lower [default: 0]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand clamp" -l max -d 'With --broadcast bounds, the upper [default: 1]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand clamp" -l type -d 'Element type [default: the file\'s own, or else float]' -r -f -a "half\t''
float\t''
int\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand clamp" -l elems -d 'Elements: a count such as 4096, 4Ki or 1.5M, or a shape such as 32x128' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand clamp" -l regions -d 'In place of --elems: one worker vertex, over regions of these lengths' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand clamp" -l input -d 'Read .npy, .npz, .safetensors, .bin, .mtx, .csv, .tsv or .txt, perhaps .gz; - is standard input' -r -F
complete -c ipucost -n "__fish_ipucost_using_subcommand clamp" -l tensor -d 'The tensor of a .safetensors or .npz file, or a pattern with * and ?' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand clamp" -l column -d 'The column of a text file, by name or from 1' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand clamp" -l decimal -d 'The decimal mark of a text file, where it could be either' -r -f -a "point\t''
comma\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand clamp" -l input-format -d 'The file\'s format [default: by its extension; text for standard input]' -r -f -a "npy\t''
npz\t''
safetensors\t''
json\t''
bin\t''
raw\t''
mtx\t''
csv\t''
tsv\t''
txt\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand clamp" -l seed -d 'The 64-bit seed [default: 0]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand clamp" -l seed-modifier -d 'The 32-bit seed modifier [default: 0]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand clamp" -l target -d 'The chip [default: mk2]' -r -f -a "mk1\t''
mk2\t''
bow\t''
c600\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand clamp" -l tiles -d 'Lay the tensor over at most this many tiles [default: 1]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand clamp" -l workers -d 'Override the workers on a tile' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand clamp" -l data-path-width -d 'Override the data path\'s width' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand clamp" -l clock -d 'Override the tile clock, such as 1.85G' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand clamp" -l tile-memory -d 'Override the memory of a tile, such as 624Ki' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand clamp" -l model -d 'Which model gives `cycles`: PopLibs\' estimator with its known faults corrected, that estimator as it is, or a count of the assembly [default: auto]' -r -f -a "auto\t''
poplibs\t''
counted\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand clamp" -l budget -d 'Exit with 3 if a metric is above N, such as cycles=50k; may be repeated' -r -f -a "cycles\t''
poplibs_cycles\t''
counted_cycles\t''
flops\t''
seconds\t''
tile_bytes\t''
tiles_used\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand clamp" -l sweep -d 'Vary a flag: type=half,float or bins=2..64:2 or elems=1Ki..64Ki:x2; may be repeated' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand clamp" -l maximize -d 'Find the largest value of a flag, such as batch, that keeps to --budget' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand clamp" -l minimize -d 'Find the smallest value of a flag, such as tiles, that keeps to --budget' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand clamp" -l threads -d 'The most threads for the kernel [default: one per core]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand clamp" -l simd -d 'The instruction set for the kernel' -r -f -a "auto\t''
avx512\t''
avx2\t''
neon\t''
scalar\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand clamp" -l output -d 'Write the kernel\'s values as .npy, .bin or .csv' -r -F
complete -c ipucost -n "__fish_ipucost_using_subcommand clamp" -l compare -d 'Exit with 3 unless this file holds the kernel\'s values' -r -F
complete -c ipucost -n "__fish_ipucost_using_subcommand clamp" -l compare-tensor -d 'Its tensor [default: that of --tensor]' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand clamp" -l compare-column -d 'Its column [default: that of --column]' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand clamp" -l rtol -d 'Relative tolerance of --compare [default: what rounding can explain]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand clamp" -l atol -d 'Absolute tolerance of --compare [default: what rounding can explain]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand clamp" -l format -d 'How to print' -r -f -a "table\t''
json\t''
csv\t''
markdown\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand clamp" -l print -d 'Print bare values: a metric such as cycles, a path such as output.counts, or several with commas' -r -f -a "cycles\t''
poplibs_cycles\t''
counted_cycles\t''
flops\t''
seconds\t''
tile_bytes\t''
tiles_used\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand clamp" -l plot -d 'Draw a sweep, the steps of a cost or the kernel\'s output' -r -F
complete -c ipucost -n "__fish_ipucost_using_subcommand clamp" -l in-place -d 'The result replaces the first operand'
complete -c ipucost -n "__fish_ipucost_using_subcommand clamp" -l half -d 'The same as --type half'
complete -c ipucost -n "__fish_ipucost_using_subcommand clamp" -l float -d 'The same as --type float'
complete -c ipucost -n "__fish_ipucost_using_subcommand clamp" -l int -d 'The same as --type int'
complete -c ipucost -n "__fish_ipucost_using_subcommand clamp" -l header -d 'The first row of a text file names its columns'
complete -c ipucost -n "__fish_ipucost_using_subcommand clamp" -l no-header -d 'The first row of a text file is data'
complete -c ipucost -n "__fish_ipucost_using_subcommand clamp" -l comments -d 'A line of a text file that starts with # is a comment, even if it looks like a row'
complete -c ipucost -n "__fish_ipucost_using_subcommand clamp" -l no-comments -d 'A line of a text file that starts with # is a row'
complete -c ipucost -n "__fish_ipucost_using_subcommand clamp" -l explain -d 'Show where the cost comes from'
complete -c ipucost -n "__fish_ipucost_using_subcommand clamp" -l estimate-only -d 'Do not run the kernel'
complete -c ipucost -n "__fish_ipucost_using_subcommand clamp" -l run -d 'Run the kernel, even for large work or many requests'
complete -c ipucost -n "__fish_ipucost_using_subcommand clamp" -l json -d 'The same as --format json'
complete -c ipucost -n "__fish_ipucost_using_subcommand clamp" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c ipucost -n "__fish_ipucost_using_subcommand has-nan" -l variant -d 'Force a class of vertex; 1d uses a whole tile, and 2d one worker [default: auto]' -r -f -a "auto\t''
1d\t''
2d\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand has-nan" -l type -d 'Element type [default: the file\'s own, or else float]' -r -f -a "half\t''
float\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand has-nan" -l elems -d 'Elements: a count such as 4096, 4Ki or 1.5M, or a shape such as 32x128' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand has-nan" -l regions -d 'In place of --elems: one worker vertex, over regions of these lengths' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand has-nan" -l input -d 'Read .npy, .npz, .safetensors, .bin, .mtx, .csv, .tsv or .txt, perhaps .gz; - is standard input' -r -F
complete -c ipucost -n "__fish_ipucost_using_subcommand has-nan" -l tensor -d 'The tensor of a .safetensors or .npz file, or a pattern with * and ?' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand has-nan" -l column -d 'The column of a text file, by name or from 1' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand has-nan" -l decimal -d 'The decimal mark of a text file, where it could be either' -r -f -a "point\t''
comma\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand has-nan" -l input-format -d 'The file\'s format [default: by its extension; text for standard input]' -r -f -a "npy\t''
npz\t''
safetensors\t''
json\t''
bin\t''
raw\t''
mtx\t''
csv\t''
tsv\t''
txt\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand has-nan" -l seed -d 'The 64-bit seed [default: 0]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand has-nan" -l seed-modifier -d 'The 32-bit seed modifier [default: 0]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand has-nan" -l target -d 'The chip [default: mk2]' -r -f -a "mk1\t''
mk2\t''
bow\t''
c600\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand has-nan" -l tiles -d 'Lay the tensor over at most this many tiles [default: 1]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand has-nan" -l workers -d 'Override the workers on a tile' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand has-nan" -l data-path-width -d 'Override the data path\'s width' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand has-nan" -l clock -d 'Override the tile clock, such as 1.85G' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand has-nan" -l tile-memory -d 'Override the memory of a tile, such as 624Ki' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand has-nan" -l model -d 'Which model gives `cycles`: PopLibs\' estimator with its known faults corrected, that estimator as it is, or a count of the assembly [default: auto]' -r -f -a "auto\t''
poplibs\t''
counted\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand has-nan" -l budget -d 'Exit with 3 if a metric is above N, such as cycles=50k; may be repeated' -r -f -a "cycles\t''
poplibs_cycles\t''
counted_cycles\t''
flops\t''
seconds\t''
tile_bytes\t''
tiles_used\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand has-nan" -l sweep -d 'Vary a flag: type=half,float or bins=2..64:2 or elems=1Ki..64Ki:x2; may be repeated' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand has-nan" -l maximize -d 'Find the largest value of a flag, such as batch, that keeps to --budget' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand has-nan" -l minimize -d 'Find the smallest value of a flag, such as tiles, that keeps to --budget' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand has-nan" -l threads -d 'The most threads for the kernel [default: one per core]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand has-nan" -l simd -d 'The instruction set for the kernel' -r -f -a "auto\t''
avx512\t''
avx2\t''
neon\t''
scalar\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand has-nan" -l output -d 'Write the kernel\'s values as .npy, .bin or .csv' -r -F
complete -c ipucost -n "__fish_ipucost_using_subcommand has-nan" -l compare -d 'Exit with 3 unless this file holds the kernel\'s values' -r -F
complete -c ipucost -n "__fish_ipucost_using_subcommand has-nan" -l compare-tensor -d 'Its tensor [default: that of --tensor]' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand has-nan" -l compare-column -d 'Its column [default: that of --column]' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand has-nan" -l rtol -d 'Relative tolerance of --compare [default: what rounding can explain]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand has-nan" -l atol -d 'Absolute tolerance of --compare [default: what rounding can explain]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand has-nan" -l format -d 'How to print' -r -f -a "table\t''
json\t''
csv\t''
markdown\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand has-nan" -l print -d 'Print bare values: a metric such as cycles, a path such as output.counts, or several with commas' -r -f -a "cycles\t''
poplibs_cycles\t''
counted_cycles\t''
flops\t''
seconds\t''
tile_bytes\t''
tiles_used\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand has-nan" -l plot -d 'Draw a sweep, the steps of a cost or the kernel\'s output' -r -F
complete -c ipucost -n "__fish_ipucost_using_subcommand has-nan" -l or-inf -d 'Look for infinities too'
complete -c ipucost -n "__fish_ipucost_using_subcommand has-nan" -l half -d 'The same as --type half'
complete -c ipucost -n "__fish_ipucost_using_subcommand has-nan" -l float -d 'The same as --type float'
complete -c ipucost -n "__fish_ipucost_using_subcommand has-nan" -l int -d 'The same as --type int'
complete -c ipucost -n "__fish_ipucost_using_subcommand has-nan" -l header -d 'The first row of a text file names its columns'
complete -c ipucost -n "__fish_ipucost_using_subcommand has-nan" -l no-header -d 'The first row of a text file is data'
complete -c ipucost -n "__fish_ipucost_using_subcommand has-nan" -l comments -d 'A line of a text file that starts with # is a comment, even if it looks like a row'
complete -c ipucost -n "__fish_ipucost_using_subcommand has-nan" -l no-comments -d 'A line of a text file that starts with # is a row'
complete -c ipucost -n "__fish_ipucost_using_subcommand has-nan" -l explain -d 'Show where the cost comes from'
complete -c ipucost -n "__fish_ipucost_using_subcommand has-nan" -l estimate-only -d 'Do not run the kernel'
complete -c ipucost -n "__fish_ipucost_using_subcommand has-nan" -l run -d 'Run the kernel, even for large work or many requests'
complete -c ipucost -n "__fish_ipucost_using_subcommand has-nan" -l json -d 'The same as --format json'
complete -c ipucost -n "__fish_ipucost_using_subcommand has-nan" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c ipucost -n "__fish_ipucost_using_subcommand fill" -l variant -d 'Force a class of vertex; 1d takes one region, and 2d several [default: auto]' -r -f -a "auto\t''
1d\t''
2d\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand fill" -l value -d 'The value of every element [default: 1]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand fill" -l fp8 -d 'The format of a quarter: its sign, exponent and fraction bits [default: 143]' -r -f -a "143\t''
152\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand fill" -l fp8-scale -d 'A quarter\'s values are times 2 to this power [default: 0]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand fill" -l type -d 'Element type [default: the file\'s own, or else float]' -r -f -a "half\t''
float\t''
int\t''
uint\t''
bool\t''
char\t''
schar\t''
uchar\t''
quarter\t''
longlong\t''
ulonglong\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand fill" -l elems -d 'Elements: a count such as 4096, 4Ki or 1.5M, or a shape such as 32x128' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand fill" -l regions -d 'In place of --elems: one worker vertex, over regions of these lengths' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand fill" -l input -d 'Read .npy, .npz, .safetensors, .bin, .mtx, .csv, .tsv or .txt, perhaps .gz; - is standard input' -r -F
complete -c ipucost -n "__fish_ipucost_using_subcommand fill" -l tensor -d 'The tensor of a .safetensors or .npz file, or a pattern with * and ?' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand fill" -l column -d 'The column of a text file, by name or from 1' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand fill" -l decimal -d 'The decimal mark of a text file, where it could be either' -r -f -a "point\t''
comma\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand fill" -l input-format -d 'The file\'s format [default: by its extension; text for standard input]' -r -f -a "npy\t''
npz\t''
safetensors\t''
json\t''
bin\t''
raw\t''
mtx\t''
csv\t''
tsv\t''
txt\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand fill" -l seed -d 'The 64-bit seed [default: 0]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand fill" -l seed-modifier -d 'The 32-bit seed modifier [default: 0]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand fill" -l target -d 'The chip [default: mk2]' -r -f -a "mk1\t''
mk2\t''
bow\t''
c600\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand fill" -l tiles -d 'Lay the tensor over at most this many tiles [default: 1]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand fill" -l workers -d 'Override the workers on a tile' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand fill" -l data-path-width -d 'Override the data path\'s width' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand fill" -l clock -d 'Override the tile clock, such as 1.85G' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand fill" -l tile-memory -d 'Override the memory of a tile, such as 624Ki' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand fill" -l model -d 'Which model gives `cycles`: PopLibs\' estimator with its known faults corrected, that estimator as it is, or a count of the assembly [default: auto]' -r -f -a "auto\t''
poplibs\t''
counted\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand fill" -l budget -d 'Exit with 3 if a metric is above N, such as cycles=50k; may be repeated' -r -f -a "cycles\t''
poplibs_cycles\t''
counted_cycles\t''
flops\t''
seconds\t''
tile_bytes\t''
tiles_used\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand fill" -l sweep -d 'Vary a flag: type=half,float or bins=2..64:2 or elems=1Ki..64Ki:x2; may be repeated' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand fill" -l maximize -d 'Find the largest value of a flag, such as batch, that keeps to --budget' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand fill" -l minimize -d 'Find the smallest value of a flag, such as tiles, that keeps to --budget' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand fill" -l threads -d 'The most threads for the kernel [default: one per core]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand fill" -l simd -d 'The instruction set for the kernel' -r -f -a "auto\t''
avx512\t''
avx2\t''
neon\t''
scalar\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand fill" -l output -d 'Write the kernel\'s values as .npy, .bin or .csv' -r -F
complete -c ipucost -n "__fish_ipucost_using_subcommand fill" -l compare -d 'Exit with 3 unless this file holds the kernel\'s values' -r -F
complete -c ipucost -n "__fish_ipucost_using_subcommand fill" -l compare-tensor -d 'Its tensor [default: that of --tensor]' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand fill" -l compare-column -d 'Its column [default: that of --column]' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand fill" -l rtol -d 'Relative tolerance of --compare [default: what rounding can explain]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand fill" -l atol -d 'Absolute tolerance of --compare [default: what rounding can explain]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand fill" -l format -d 'How to print' -r -f -a "table\t''
json\t''
csv\t''
markdown\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand fill" -l print -d 'Print bare values: a metric such as cycles, a path such as output.counts, or several with commas' -r -f -a "cycles\t''
poplibs_cycles\t''
counted_cycles\t''
flops\t''
seconds\t''
tile_bytes\t''
tiles_used\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand fill" -l plot -d 'Draw a sweep, the steps of a cost or the kernel\'s output' -r -F
complete -c ipucost -n "__fish_ipucost_using_subcommand fill" -l half -d 'The same as --type half'
complete -c ipucost -n "__fish_ipucost_using_subcommand fill" -l float -d 'The same as --type float'
complete -c ipucost -n "__fish_ipucost_using_subcommand fill" -l int -d 'The same as --type int'
complete -c ipucost -n "__fish_ipucost_using_subcommand fill" -l header -d 'The first row of a text file names its columns'
complete -c ipucost -n "__fish_ipucost_using_subcommand fill" -l no-header -d 'The first row of a text file is data'
complete -c ipucost -n "__fish_ipucost_using_subcommand fill" -l comments -d 'A line of a text file that starts with # is a comment, even if it looks like a row'
complete -c ipucost -n "__fish_ipucost_using_subcommand fill" -l no-comments -d 'A line of a text file that starts with # is a row'
complete -c ipucost -n "__fish_ipucost_using_subcommand fill" -l explain -d 'Show where the cost comes from'
complete -c ipucost -n "__fish_ipucost_using_subcommand fill" -l estimate-only -d 'Do not run the kernel'
complete -c ipucost -n "__fish_ipucost_using_subcommand fill" -l run -d 'Run the kernel, even for large work or many requests'
complete -c ipucost -n "__fish_ipucost_using_subcommand fill" -l json -d 'The same as --format json'
complete -c ipucost -n "__fish_ipucost_using_subcommand fill" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c ipucost -n "__fish_ipucost_using_subcommand iota" -l value -d 'The value of the first element [default: 0]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand iota" -l type -d 'Element type [default: int]' -r -f -a "int\t''
uint\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand iota" -l elems -d 'Elements: a count such as 4096, 4Ki or 1.5M, or a shape such as 32x128' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand iota" -l regions -d 'In place of --elems: one worker vertex, over regions of these lengths' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand iota" -l input -d 'Read .npy, .npz, .safetensors, .bin, .mtx, .csv, .tsv or .txt, perhaps .gz; - is standard input' -r -F
complete -c ipucost -n "__fish_ipucost_using_subcommand iota" -l tensor -d 'The tensor of a .safetensors or .npz file, or a pattern with * and ?' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand iota" -l column -d 'The column of a text file, by name or from 1' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand iota" -l decimal -d 'The decimal mark of a text file, where it could be either' -r -f -a "point\t''
comma\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand iota" -l input-format -d 'The file\'s format [default: by its extension; text for standard input]' -r -f -a "npy\t''
npz\t''
safetensors\t''
json\t''
bin\t''
raw\t''
mtx\t''
csv\t''
tsv\t''
txt\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand iota" -l seed -d 'The 64-bit seed [default: 0]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand iota" -l seed-modifier -d 'The 32-bit seed modifier [default: 0]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand iota" -l target -d 'The chip [default: mk2]' -r -f -a "mk1\t''
mk2\t''
bow\t''
c600\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand iota" -l tiles -d 'Lay the tensor over at most this many tiles [default: 1]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand iota" -l workers -d 'Override the workers on a tile' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand iota" -l data-path-width -d 'Override the data path\'s width' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand iota" -l clock -d 'Override the tile clock, such as 1.85G' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand iota" -l tile-memory -d 'Override the memory of a tile, such as 624Ki' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand iota" -l model -d 'Which model gives `cycles`: PopLibs\' estimator with its known faults corrected, that estimator as it is, or a count of the assembly [default: auto]' -r -f -a "auto\t''
poplibs\t''
counted\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand iota" -l budget -d 'Exit with 3 if a metric is above N, such as cycles=50k; may be repeated' -r -f -a "cycles\t''
poplibs_cycles\t''
counted_cycles\t''
flops\t''
seconds\t''
tile_bytes\t''
tiles_used\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand iota" -l sweep -d 'Vary a flag: type=half,float or bins=2..64:2 or elems=1Ki..64Ki:x2; may be repeated' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand iota" -l maximize -d 'Find the largest value of a flag, such as batch, that keeps to --budget' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand iota" -l minimize -d 'Find the smallest value of a flag, such as tiles, that keeps to --budget' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand iota" -l threads -d 'The most threads for the kernel [default: one per core]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand iota" -l simd -d 'The instruction set for the kernel' -r -f -a "auto\t''
avx512\t''
avx2\t''
neon\t''
scalar\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand iota" -l output -d 'Write the kernel\'s values as .npy, .bin or .csv' -r -F
complete -c ipucost -n "__fish_ipucost_using_subcommand iota" -l compare -d 'Exit with 3 unless this file holds the kernel\'s values' -r -F
complete -c ipucost -n "__fish_ipucost_using_subcommand iota" -l compare-tensor -d 'Its tensor [default: that of --tensor]' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand iota" -l compare-column -d 'Its column [default: that of --column]' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand iota" -l rtol -d 'Relative tolerance of --compare [default: what rounding can explain]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand iota" -l atol -d 'Absolute tolerance of --compare [default: what rounding can explain]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand iota" -l format -d 'How to print' -r -f -a "table\t''
json\t''
csv\t''
markdown\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand iota" -l print -d 'Print bare values: a metric such as cycles, a path such as output.counts, or several with commas' -r -f -a "cycles\t''
poplibs_cycles\t''
counted_cycles\t''
flops\t''
seconds\t''
tile_bytes\t''
tiles_used\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand iota" -l plot -d 'Draw a sweep, the steps of a cost or the kernel\'s output' -r -F
complete -c ipucost -n "__fish_ipucost_using_subcommand iota" -l half -d 'The same as --type half'
complete -c ipucost -n "__fish_ipucost_using_subcommand iota" -l float -d 'The same as --type float'
complete -c ipucost -n "__fish_ipucost_using_subcommand iota" -l int -d 'The same as --type int'
complete -c ipucost -n "__fish_ipucost_using_subcommand iota" -l header -d 'The first row of a text file names its columns'
complete -c ipucost -n "__fish_ipucost_using_subcommand iota" -l no-header -d 'The first row of a text file is data'
complete -c ipucost -n "__fish_ipucost_using_subcommand iota" -l comments -d 'A line of a text file that starts with # is a comment, even if it looks like a row'
complete -c ipucost -n "__fish_ipucost_using_subcommand iota" -l no-comments -d 'A line of a text file that starts with # is a row'
complete -c ipucost -n "__fish_ipucost_using_subcommand iota" -l explain -d 'Show where the cost comes from'
complete -c ipucost -n "__fish_ipucost_using_subcommand iota" -l estimate-only -d 'Do not run the kernel'
complete -c ipucost -n "__fish_ipucost_using_subcommand iota" -l run -d 'Run the kernel, even for large work or many requests'
complete -c ipucost -n "__fish_ipucost_using_subcommand iota" -l json -d 'The same as --format json'
complete -c ipucost -n "__fish_ipucost_using_subcommand iota" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c ipucost -n "__fish_ipucost_using_subcommand reduce" -l rows -d 'Rows of the matrix' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand reduce" -l cols -d 'Columns of the matrix' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand reduce" -l elems -d 'In place of --rows and --cols: reduce this many values to one' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand reduce" -l batch -d 'With --whole: matrices, each reduced by itself [default: 1]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand reduce" -l over -d 'The axis that goes: over rows leaves a value for each column [default: rows]' -r -f -a "rows\t''
cols\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand reduce" -l to -d 'The type of the result [default: --type]' -r -f -a "half\t''
float\t''
int\t''
uint\t''
bool\t''
char\t''
schar\t''
uchar\t''
quarter\t''
short\t''
ushort\t''
longlong\t''
ulonglong\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand reduce" -l scale -d 'Multiply the results; for log-add, add to them' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand reduce" -l variant -d 'One vertex of this class does all the work; auto chooses and shares it as PopLibs does [default: auto]' -r -f -a "auto\t''
continuous\t''
default\t''
scalar-regions\t''
single-input\t''
strided\t''
strided-outer\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand reduce" -l pieces -d 'For default, scalar-regions and strided-outer: each output\'s values come in this many pieces [default: 1]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand reduce" -l type -d 'Element type [default: the file\'s own, or else float]' -r -f -a "half\t''
float\t''
int\t''
uint\t''
bool\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand reduce" -l input -d 'Read .npy, .npz, .safetensors, .bin, .mtx, .csv, .tsv or .txt, perhaps .gz; - is standard input' -r -F
complete -c ipucost -n "__fish_ipucost_using_subcommand reduce" -l tensor -d 'The tensor of a .safetensors or .npz file, or a pattern with * and ?' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand reduce" -l column -d 'The column of a text file, by name or from 1' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand reduce" -l decimal -d 'The decimal mark of a text file, where it could be either' -r -f -a "point\t''
comma\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand reduce" -l input-format -d 'The file\'s format [default: by its extension; text for standard input]' -r -f -a "npy\t''
npz\t''
safetensors\t''
json\t''
bin\t''
raw\t''
mtx\t''
csv\t''
tsv\t''
txt\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand reduce" -l seed -d 'The 64-bit seed [default: 0]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand reduce" -l target -d 'The chip [default: mk2]' -r -f -a "mk1\t''
mk2\t''
bow\t''
c600\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand reduce" -l tiles -d 'Lay the tensor over at most this many tiles [default: 1]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand reduce" -l workers -d 'Override the workers on a tile' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand reduce" -l data-path-width -d 'Override the data path\'s width' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand reduce" -l clock -d 'Override the tile clock, such as 1.85G' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand reduce" -l tile-memory -d 'Override the memory of a tile, such as 624Ki' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand reduce" -l model -d 'Which model gives `cycles`: PopLibs\' estimator with its known faults corrected, that estimator as it is, or a count of the assembly [default: auto]' -r -f -a "auto\t''
poplibs\t''
counted\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand reduce" -l budget -d 'Exit with 3 if a metric is above N, such as cycles=50k; may be repeated' -r -f -a "cycles\t''
poplibs_cycles\t''
counted_cycles\t''
flops\t''
seconds\t''
tile_bytes\t''
tiles_used\t''
sync_cycles\t''
exchange_cycles\t''
compute_cycles\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand reduce" -l sweep -d 'Vary a flag: type=half,float or bins=2..64:2 or elems=1Ki..64Ki:x2; may be repeated' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand reduce" -l maximize -d 'Find the largest value of a flag, such as batch, that keeps to --budget' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand reduce" -l minimize -d 'Find the smallest value of a flag, such as tiles, that keeps to --budget' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand reduce" -l threads -d 'The most threads for the kernel [default: one per core]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand reduce" -l simd -d 'The instruction set for the kernel' -r -f -a "auto\t''
avx512\t''
avx2\t''
neon\t''
scalar\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand reduce" -l output -d 'Write the kernel\'s values as .npy, .bin or .csv' -r -F
complete -c ipucost -n "__fish_ipucost_using_subcommand reduce" -l compare -d 'Exit with 3 unless this file holds the kernel\'s values' -r -F
complete -c ipucost -n "__fish_ipucost_using_subcommand reduce" -l compare-tensor -d 'Its tensor [default: that of --tensor]' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand reduce" -l compare-column -d 'Its column [default: that of --column]' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand reduce" -l rtol -d 'Relative tolerance of --compare [default: what rounding can explain]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand reduce" -l atol -d 'Absolute tolerance of --compare [default: what rounding can explain]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand reduce" -l format -d 'How to print' -r -f -a "table\t''
json\t''
csv\t''
markdown\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand reduce" -l print -d 'Print bare values: a metric such as cycles, a path such as output.counts, or several with commas' -r -f -a "cycles\t''
poplibs_cycles\t''
counted_cycles\t''
flops\t''
seconds\t''
tile_bytes\t''
tiles_used\t''
sync_cycles\t''
exchange_cycles\t''
compute_cycles\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand reduce" -l plot -d 'Draw a sweep, the steps of a cost or the kernel\'s output' -r -F
complete -c ipucost -n "__fish_ipucost_using_subcommand reduce" -l update -d 'Add the results to a tensor that is already there'
complete -c ipucost -n "__fish_ipucost_using_subcommand reduce" -l half -d 'The same as --type half'
complete -c ipucost -n "__fish_ipucost_using_subcommand reduce" -l float -d 'The same as --type float'
complete -c ipucost -n "__fish_ipucost_using_subcommand reduce" -l int -d 'The same as --type int'
complete -c ipucost -n "__fish_ipucost_using_subcommand reduce" -l header -d 'The first row of a text file names its columns'
complete -c ipucost -n "__fish_ipucost_using_subcommand reduce" -l no-header -d 'The first row of a text file is data'
complete -c ipucost -n "__fish_ipucost_using_subcommand reduce" -l comments -d 'A line of a text file that starts with # is a comment, even if it looks like a row'
complete -c ipucost -n "__fish_ipucost_using_subcommand reduce" -l no-comments -d 'A line of a text file that starts with # is a row'
complete -c ipucost -n "__fish_ipucost_using_subcommand reduce" -l whole -d 'Cost the whole PopLibs call, with its sync and exchange, by our own model'
complete -c ipucost -n "__fish_ipucost_using_subcommand reduce" -l explain -d 'Show where the cost comes from'
complete -c ipucost -n "__fish_ipucost_using_subcommand reduce" -l estimate-only -d 'Do not run the kernel'
complete -c ipucost -n "__fish_ipucost_using_subcommand reduce" -l run -d 'Run the kernel, even for large work or many requests'
complete -c ipucost -n "__fish_ipucost_using_subcommand reduce" -l json -d 'The same as --format json'
complete -c ipucost -n "__fish_ipucost_using_subcommand reduce" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c ipucost -n "__fish_ipucost_using_subcommand conv-reduce" -l rows -d 'Partial sums of each output, 2 or more' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand conv-reduce" -l cols -d 'Outputs' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand conv-reduce" -l to -d 'The type of the result [default: --type]' -r -f -a "half\t''
float\t''
int\t''
uint\t''
bool\t''
char\t''
schar\t''
uchar\t''
quarter\t''
short\t''
ushort\t''
longlong\t''
ulonglong\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand conv-reduce" -l variant -d 'One vertex of this class does all the work; auto chooses and shares it as PopLibs does [default: auto]' -r -f -a "auto\t''
multi\t''
single\t''
fast\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand conv-reduce" -l type -d 'Element type [default: the file\'s own, or else float]' -r -f -a "half\t''
float\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand conv-reduce" -l input -d 'Read .npy, .npz, .safetensors, .bin, .mtx, .csv, .tsv or .txt, perhaps .gz; - is standard input' -r -F
complete -c ipucost -n "__fish_ipucost_using_subcommand conv-reduce" -l tensor -d 'The tensor of a .safetensors or .npz file, or a pattern with * and ?' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand conv-reduce" -l column -d 'The column of a text file, by name or from 1' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand conv-reduce" -l decimal -d 'The decimal mark of a text file, where it could be either' -r -f -a "point\t''
comma\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand conv-reduce" -l input-format -d 'The file\'s format [default: by its extension; text for standard input]' -r -f -a "npy\t''
npz\t''
safetensors\t''
json\t''
bin\t''
raw\t''
mtx\t''
csv\t''
tsv\t''
txt\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand conv-reduce" -l seed -d 'The 64-bit seed [default: 0]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand conv-reduce" -l target -d 'The chip [default: mk2]' -r -f -a "mk1\t''
mk2\t''
bow\t''
c600\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand conv-reduce" -l tiles -d 'Lay the tensor over at most this many tiles [default: 1]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand conv-reduce" -l workers -d 'Override the workers on a tile' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand conv-reduce" -l data-path-width -d 'Override the data path\'s width' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand conv-reduce" -l clock -d 'Override the tile clock, such as 1.85G' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand conv-reduce" -l tile-memory -d 'Override the memory of a tile, such as 624Ki' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand conv-reduce" -l model -d 'Which model gives `cycles`: PopLibs\' estimator with its known faults corrected, that estimator as it is, or a count of the assembly [default: auto]' -r -f -a "auto\t''
poplibs\t''
counted\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand conv-reduce" -l budget -d 'Exit with 3 if a metric is above N, such as cycles=50k; may be repeated' -r -f -a "cycles\t''
poplibs_cycles\t''
counted_cycles\t''
flops\t''
seconds\t''
tile_bytes\t''
tiles_used\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand conv-reduce" -l sweep -d 'Vary a flag: type=half,float or bins=2..64:2 or elems=1Ki..64Ki:x2; may be repeated' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand conv-reduce" -l maximize -d 'Find the largest value of a flag, such as batch, that keeps to --budget' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand conv-reduce" -l minimize -d 'Find the smallest value of a flag, such as tiles, that keeps to --budget' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand conv-reduce" -l threads -d 'The most threads for the kernel [default: one per core]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand conv-reduce" -l simd -d 'The instruction set for the kernel' -r -f -a "auto\t''
avx512\t''
avx2\t''
neon\t''
scalar\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand conv-reduce" -l output -d 'Write the kernel\'s values as .npy, .bin or .csv' -r -F
complete -c ipucost -n "__fish_ipucost_using_subcommand conv-reduce" -l compare -d 'Exit with 3 unless this file holds the kernel\'s values' -r -F
complete -c ipucost -n "__fish_ipucost_using_subcommand conv-reduce" -l compare-tensor -d 'Its tensor [default: that of --tensor]' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand conv-reduce" -l compare-column -d 'Its column [default: that of --column]' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand conv-reduce" -l rtol -d 'Relative tolerance of --compare [default: what rounding can explain]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand conv-reduce" -l atol -d 'Absolute tolerance of --compare [default: what rounding can explain]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand conv-reduce" -l format -d 'How to print' -r -f -a "table\t''
json\t''
csv\t''
markdown\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand conv-reduce" -l print -d 'Print bare values: a metric such as cycles, a path such as output.counts, or several with commas' -r -f -a "cycles\t''
poplibs_cycles\t''
counted_cycles\t''
flops\t''
seconds\t''
tile_bytes\t''
tiles_used\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand conv-reduce" -l plot -d 'Draw a sweep, the steps of a cost or the kernel\'s output' -r -F
complete -c ipucost -n "__fish_ipucost_using_subcommand conv-reduce" -l half -d 'The same as --type half'
complete -c ipucost -n "__fish_ipucost_using_subcommand conv-reduce" -l float -d 'The same as --type float'
complete -c ipucost -n "__fish_ipucost_using_subcommand conv-reduce" -l int -d 'The same as --type int'
complete -c ipucost -n "__fish_ipucost_using_subcommand conv-reduce" -l header -d 'The first row of a text file names its columns'
complete -c ipucost -n "__fish_ipucost_using_subcommand conv-reduce" -l no-header -d 'The first row of a text file is data'
complete -c ipucost -n "__fish_ipucost_using_subcommand conv-reduce" -l comments -d 'A line of a text file that starts with # is a comment, even if it looks like a row'
complete -c ipucost -n "__fish_ipucost_using_subcommand conv-reduce" -l no-comments -d 'A line of a text file that starts with # is a row'
complete -c ipucost -n "__fish_ipucost_using_subcommand conv-reduce" -l explain -d 'Show where the cost comes from'
complete -c ipucost -n "__fish_ipucost_using_subcommand conv-reduce" -l estimate-only -d 'Do not run the kernel'
complete -c ipucost -n "__fish_ipucost_using_subcommand conv-reduce" -l run -d 'Run the kernel, even for large work or many requests'
complete -c ipucost -n "__fish_ipucost_using_subcommand conv-reduce" -l json -d 'The same as --format json'
complete -c ipucost -n "__fish_ipucost_using_subcommand conv-reduce" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c ipucost -n "__fish_ipucost_using_subcommand transpose" -l rows -d 'Rows of each matrix' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand transpose" -l cols -d 'Columns of each matrix' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand transpose" -l matrices -d 'Matrices, each transposed by itself [default: 1]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand transpose" -l variant -d 'One vertex of this class does all the work; auto chooses and shares it as PopLibs does [default: auto]' -r -f -a "auto\t''
2d\t''
single-worker\t''
1d\t''
split\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand transpose" -l type -d 'Element type [default: the file\'s own, or else float]' -r -f -a "half\t''
float\t''
int\t''
uint\t''
short\t''
ushort\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand transpose" -l input -d 'Read .npy, .npz, .safetensors, .bin, .mtx, .csv, .tsv or .txt, perhaps .gz; - is standard input' -r -F
complete -c ipucost -n "__fish_ipucost_using_subcommand transpose" -l tensor -d 'The tensor of a .safetensors or .npz file, or a pattern with * and ?' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand transpose" -l column -d 'The column of a text file, by name or from 1' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand transpose" -l decimal -d 'The decimal mark of a text file, where it could be either' -r -f -a "point\t''
comma\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand transpose" -l input-format -d 'The file\'s format [default: by its extension; text for standard input]' -r -f -a "npy\t''
npz\t''
safetensors\t''
json\t''
bin\t''
raw\t''
mtx\t''
csv\t''
tsv\t''
txt\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand transpose" -l seed -d 'The 64-bit seed [default: 0]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand transpose" -l target -d 'The chip [default: mk2]' -r -f -a "mk1\t''
mk2\t''
bow\t''
c600\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand transpose" -l tiles -d 'Lay the tensor over at most this many tiles [default: 1]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand transpose" -l workers -d 'Override the workers on a tile' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand transpose" -l data-path-width -d 'Override the data path\'s width' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand transpose" -l clock -d 'Override the tile clock, such as 1.85G' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand transpose" -l tile-memory -d 'Override the memory of a tile, such as 624Ki' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand transpose" -l model -d 'Which model gives `cycles`: PopLibs\' estimator with its known faults corrected, that estimator as it is, or a count of the assembly [default: auto]' -r -f -a "auto\t''
poplibs\t''
counted\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand transpose" -l budget -d 'Exit with 3 if a metric is above N, such as cycles=50k; may be repeated' -r -f -a "cycles\t''
poplibs_cycles\t''
counted_cycles\t''
flops\t''
seconds\t''
tile_bytes\t''
tiles_used\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand transpose" -l sweep -d 'Vary a flag: type=half,float or bins=2..64:2 or elems=1Ki..64Ki:x2; may be repeated' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand transpose" -l maximize -d 'Find the largest value of a flag, such as batch, that keeps to --budget' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand transpose" -l minimize -d 'Find the smallest value of a flag, such as tiles, that keeps to --budget' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand transpose" -l threads -d 'The most threads for the kernel [default: one per core]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand transpose" -l simd -d 'The instruction set for the kernel' -r -f -a "auto\t''
avx512\t''
avx2\t''
neon\t''
scalar\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand transpose" -l output -d 'Write the kernel\'s values as .npy, .bin or .csv' -r -F
complete -c ipucost -n "__fish_ipucost_using_subcommand transpose" -l compare -d 'Exit with 3 unless this file holds the kernel\'s values' -r -F
complete -c ipucost -n "__fish_ipucost_using_subcommand transpose" -l compare-tensor -d 'Its tensor [default: that of --tensor]' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand transpose" -l compare-column -d 'Its column [default: that of --column]' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand transpose" -l rtol -d 'Relative tolerance of --compare [default: what rounding can explain]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand transpose" -l atol -d 'Absolute tolerance of --compare [default: what rounding can explain]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand transpose" -l format -d 'How to print' -r -f -a "table\t''
json\t''
csv\t''
markdown\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand transpose" -l print -d 'Print bare values: a metric such as cycles, a path such as output.counts, or several with commas' -r -f -a "cycles\t''
poplibs_cycles\t''
counted_cycles\t''
flops\t''
seconds\t''
tile_bytes\t''
tiles_used\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand transpose" -l plot -d 'Draw a sweep, the steps of a cost or the kernel\'s output' -r -F
complete -c ipucost -n "__fish_ipucost_using_subcommand transpose" -l half -d 'The same as --type half'
complete -c ipucost -n "__fish_ipucost_using_subcommand transpose" -l float -d 'The same as --type float'
complete -c ipucost -n "__fish_ipucost_using_subcommand transpose" -l int -d 'The same as --type int'
complete -c ipucost -n "__fish_ipucost_using_subcommand transpose" -l header -d 'The first row of a text file names its columns'
complete -c ipucost -n "__fish_ipucost_using_subcommand transpose" -l no-header -d 'The first row of a text file is data'
complete -c ipucost -n "__fish_ipucost_using_subcommand transpose" -l comments -d 'A line of a text file that starts with # is a comment, even if it looks like a row'
complete -c ipucost -n "__fish_ipucost_using_subcommand transpose" -l no-comments -d 'A line of a text file that starts with # is a row'
complete -c ipucost -n "__fish_ipucost_using_subcommand transpose" -l explain -d 'Show where the cost comes from'
complete -c ipucost -n "__fish_ipucost_using_subcommand transpose" -l estimate-only -d 'Do not run the kernel'
complete -c ipucost -n "__fish_ipucost_using_subcommand transpose" -l run -d 'Run the kernel, even for large work or many requests'
complete -c ipucost -n "__fish_ipucost_using_subcommand transpose" -l json -d 'The same as --format json'
complete -c ipucost -n "__fish_ipucost_using_subcommand transpose" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c ipucost -n "__fish_ipucost_using_subcommand gather" -l rows -d 'Rows of the table' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand gather" -l cols -d 'Elements in a row' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand gather" -l lookups -d 'Indices, each of which picks a row' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand gather" -l variant -d 'There is only one class [default: auto]' -r -f -a "auto\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand gather" -l input2 -d 'The file of the second operand' -r -F
complete -c ipucost -n "__fish_ipucost_using_subcommand gather" -l tensor2 -d 'Its tensor [default: that of --tensor]' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand gather" -l column2 -d 'Its column [default: that of --column]' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand gather" -l type -d 'Element type [default: the file\'s own, or else float]' -r -f -a "half\t''
float\t''
int\t''
uint\t''
bool\t''
char\t''
schar\t''
uchar\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand gather" -l input -d 'Read .npy, .npz, .safetensors, .bin, .mtx, .csv, .tsv or .txt, perhaps .gz; - is standard input' -r -F
complete -c ipucost -n "__fish_ipucost_using_subcommand gather" -l tensor -d 'The tensor of a .safetensors or .npz file, or a pattern with * and ?' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand gather" -l column -d 'The column of a text file, by name or from 1' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand gather" -l decimal -d 'The decimal mark of a text file, where it could be either' -r -f -a "point\t''
comma\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand gather" -l input-format -d 'The file\'s format [default: by its extension; text for standard input]' -r -f -a "npy\t''
npz\t''
safetensors\t''
json\t''
bin\t''
raw\t''
mtx\t''
csv\t''
tsv\t''
txt\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand gather" -l seed -d 'The 64-bit seed [default: 0]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand gather" -l target -d 'The chip [default: mk2]' -r -f -a "mk1\t''
mk2\t''
bow\t''
c600\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand gather" -l tiles -d 'Lay the tensor over at most this many tiles [default: 1]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand gather" -l workers -d 'Override the workers on a tile' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand gather" -l data-path-width -d 'Override the data path\'s width' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand gather" -l clock -d 'Override the tile clock, such as 1.85G' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand gather" -l tile-memory -d 'Override the memory of a tile, such as 624Ki' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand gather" -l model -d 'Which model gives `cycles`: PopLibs\' estimator with its known faults corrected, that estimator as it is, or a count of the assembly [default: auto]' -r -f -a "auto\t''
poplibs\t''
counted\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand gather" -l budget -d 'Exit with 3 if a metric is above N, such as cycles=50k; may be repeated' -r -f -a "cycles\t''
poplibs_cycles\t''
counted_cycles\t''
flops\t''
seconds\t''
tile_bytes\t''
tiles_used\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand gather" -l sweep -d 'Vary a flag: type=half,float or bins=2..64:2 or elems=1Ki..64Ki:x2; may be repeated' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand gather" -l maximize -d 'Find the largest value of a flag, such as batch, that keeps to --budget' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand gather" -l minimize -d 'Find the smallest value of a flag, such as tiles, that keeps to --budget' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand gather" -l threads -d 'The most threads for the kernel [default: one per core]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand gather" -l simd -d 'The instruction set for the kernel' -r -f -a "auto\t''
avx512\t''
avx2\t''
neon\t''
scalar\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand gather" -l output -d 'Write the kernel\'s values as .npy, .bin or .csv' -r -F
complete -c ipucost -n "__fish_ipucost_using_subcommand gather" -l compare -d 'Exit with 3 unless this file holds the kernel\'s values' -r -F
complete -c ipucost -n "__fish_ipucost_using_subcommand gather" -l compare-tensor -d 'Its tensor [default: that of --tensor]' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand gather" -l compare-column -d 'Its column [default: that of --column]' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand gather" -l rtol -d 'Relative tolerance of --compare [default: what rounding can explain]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand gather" -l atol -d 'Absolute tolerance of --compare [default: what rounding can explain]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand gather" -l format -d 'How to print' -r -f -a "table\t''
json\t''
csv\t''
markdown\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand gather" -l print -d 'Print bare values: a metric such as cycles, a path such as output.counts, or several with commas' -r -f -a "cycles\t''
poplibs_cycles\t''
counted_cycles\t''
flops\t''
seconds\t''
tile_bytes\t''
tiles_used\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand gather" -l plot -d 'Draw a sweep, the steps of a cost or the kernel\'s output' -r -F
complete -c ipucost -n "__fish_ipucost_using_subcommand gather" -l half -d 'The same as --type half'
complete -c ipucost -n "__fish_ipucost_using_subcommand gather" -l float -d 'The same as --type float'
complete -c ipucost -n "__fish_ipucost_using_subcommand gather" -l int -d 'The same as --type int'
complete -c ipucost -n "__fish_ipucost_using_subcommand gather" -l header -d 'The first row of a text file names its columns'
complete -c ipucost -n "__fish_ipucost_using_subcommand gather" -l no-header -d 'The first row of a text file is data'
complete -c ipucost -n "__fish_ipucost_using_subcommand gather" -l comments -d 'A line of a text file that starts with # is a comment, even if it looks like a row'
complete -c ipucost -n "__fish_ipucost_using_subcommand gather" -l no-comments -d 'A line of a text file that starts with # is a row'
complete -c ipucost -n "__fish_ipucost_using_subcommand gather" -l explain -d 'Show where the cost comes from'
complete -c ipucost -n "__fish_ipucost_using_subcommand gather" -l estimate-only -d 'Do not run the kernel'
complete -c ipucost -n "__fish_ipucost_using_subcommand gather" -l run -d 'Run the kernel, even for large work or many requests'
complete -c ipucost -n "__fish_ipucost_using_subcommand gather" -l json -d 'The same as --format json'
complete -c ipucost -n "__fish_ipucost_using_subcommand gather" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c ipucost -n "__fish_ipucost_using_subcommand scatter" -l rows -d 'Rows of the table' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand scatter" -l cols -d 'Elements in a row' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand scatter" -l lookups -d 'Indices, each of which picks a row' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand scatter" -l scale -d 'For add: multiplies what is added [default: 1]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand scatter" -l scale-type -d 'For add: the type of the scale [default: --type]' -r -f -a "half\t''
float\t''
int\t''
uint\t''
bool\t''
char\t''
schar\t''
uchar\t''
quarter\t''
short\t''
ushort\t''
longlong\t''
ulonglong\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand scatter" -l variant -d 'For add, max and mul: subword is the class for an odd row of halves [default: auto]' -r -f -a "auto\t''
word\t''
subword\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand scatter" -l input2 -d 'The file of the second operand' -r -F
complete -c ipucost -n "__fish_ipucost_using_subcommand scatter" -l tensor2 -d 'Its tensor [default: that of --tensor]' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand scatter" -l column2 -d 'Its column [default: that of --column]' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand scatter" -l input3 -d 'The file of the third operand' -r -F
complete -c ipucost -n "__fish_ipucost_using_subcommand scatter" -l tensor3 -d 'Its tensor [default: that of --tensor]' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand scatter" -l column3 -d 'Its column [default: that of --column]' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand scatter" -l type -d 'Element type [default: the file\'s own, or else float]' -r -f -a "half\t''
float\t''
int\t''
uint\t''
bool\t''
char\t''
schar\t''
uchar\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand scatter" -l input -d 'Read .npy, .npz, .safetensors, .bin, .mtx, .csv, .tsv or .txt, perhaps .gz; - is standard input' -r -F
complete -c ipucost -n "__fish_ipucost_using_subcommand scatter" -l tensor -d 'The tensor of a .safetensors or .npz file, or a pattern with * and ?' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand scatter" -l column -d 'The column of a text file, by name or from 1' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand scatter" -l decimal -d 'The decimal mark of a text file, where it could be either' -r -f -a "point\t''
comma\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand scatter" -l input-format -d 'The file\'s format [default: by its extension; text for standard input]' -r -f -a "npy\t''
npz\t''
safetensors\t''
json\t''
bin\t''
raw\t''
mtx\t''
csv\t''
tsv\t''
txt\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand scatter" -l seed -d 'The 64-bit seed [default: 0]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand scatter" -l target -d 'The chip [default: mk2]' -r -f -a "mk1\t''
mk2\t''
bow\t''
c600\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand scatter" -l tiles -d 'Lay the tensor over at most this many tiles [default: 1]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand scatter" -l workers -d 'Override the workers on a tile' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand scatter" -l data-path-width -d 'Override the data path\'s width' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand scatter" -l clock -d 'Override the tile clock, such as 1.85G' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand scatter" -l tile-memory -d 'Override the memory of a tile, such as 624Ki' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand scatter" -l model -d 'Which model gives `cycles`: PopLibs\' estimator with its known faults corrected, that estimator as it is, or a count of the assembly [default: auto]' -r -f -a "auto\t''
poplibs\t''
counted\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand scatter" -l budget -d 'Exit with 3 if a metric is above N, such as cycles=50k; may be repeated' -r -f -a "cycles\t''
poplibs_cycles\t''
counted_cycles\t''
flops\t''
seconds\t''
tile_bytes\t''
tiles_used\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand scatter" -l sweep -d 'Vary a flag: type=half,float or bins=2..64:2 or elems=1Ki..64Ki:x2; may be repeated' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand scatter" -l maximize -d 'Find the largest value of a flag, such as batch, that keeps to --budget' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand scatter" -l minimize -d 'Find the smallest value of a flag, such as tiles, that keeps to --budget' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand scatter" -l threads -d 'The most threads for the kernel [default: one per core]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand scatter" -l simd -d 'The instruction set for the kernel' -r -f -a "auto\t''
avx512\t''
avx2\t''
neon\t''
scalar\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand scatter" -l output -d 'Write the kernel\'s values as .npy, .bin or .csv' -r -F
complete -c ipucost -n "__fish_ipucost_using_subcommand scatter" -l compare -d 'Exit with 3 unless this file holds the kernel\'s values' -r -F
complete -c ipucost -n "__fish_ipucost_using_subcommand scatter" -l compare-tensor -d 'Its tensor [default: that of --tensor]' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand scatter" -l compare-column -d 'Its column [default: that of --column]' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand scatter" -l rtol -d 'Relative tolerance of --compare [default: what rounding can explain]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand scatter" -l atol -d 'Absolute tolerance of --compare [default: what rounding can explain]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand scatter" -l format -d 'How to print' -r -f -a "table\t''
json\t''
csv\t''
markdown\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand scatter" -l print -d 'Print bare values: a metric such as cycles, a path such as output.counts, or several with commas' -r -f -a "cycles\t''
poplibs_cycles\t''
counted_cycles\t''
flops\t''
seconds\t''
tile_bytes\t''
tiles_used\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand scatter" -l plot -d 'Draw a sweep, the steps of a cost or the kernel\'s output' -r -F
complete -c ipucost -n "__fish_ipucost_using_subcommand scatter" -l half -d 'The same as --type half'
complete -c ipucost -n "__fish_ipucost_using_subcommand scatter" -l float -d 'The same as --type float'
complete -c ipucost -n "__fish_ipucost_using_subcommand scatter" -l int -d 'The same as --type int'
complete -c ipucost -n "__fish_ipucost_using_subcommand scatter" -l header -d 'The first row of a text file names its columns'
complete -c ipucost -n "__fish_ipucost_using_subcommand scatter" -l no-header -d 'The first row of a text file is data'
complete -c ipucost -n "__fish_ipucost_using_subcommand scatter" -l comments -d 'A line of a text file that starts with # is a comment, even if it looks like a row'
complete -c ipucost -n "__fish_ipucost_using_subcommand scatter" -l no-comments -d 'A line of a text file that starts with # is a row'
complete -c ipucost -n "__fish_ipucost_using_subcommand scatter" -l explain -d 'Show where the cost comes from'
complete -c ipucost -n "__fish_ipucost_using_subcommand scatter" -l estimate-only -d 'Do not run the kernel'
complete -c ipucost -n "__fish_ipucost_using_subcommand scatter" -l run -d 'Run the kernel, even for large work or many requests'
complete -c ipucost -n "__fish_ipucost_using_subcommand scatter" -l json -d 'The same as --format json'
complete -c ipucost -n "__fish_ipucost_using_subcommand scatter" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c ipucost -n "__fish_ipucost_using_subcommand slice" -l rows -d 'Rows of the table' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand slice" -l cols -d 'Elements in a row' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand slice" -l count -d 'Rows in the slice [default: 1]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand slice" -l offset -d 'The first of them; they wrap round the end [default: 0]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand slice" -l type -d 'Element type [default: the file\'s own, or else float]' -r -f -a "half\t''
float\t''
int\t''
uint\t''
bool\t''
char\t''
schar\t''
uchar\t''
longlong\t''
ulonglong\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand slice" -l input -d 'Read .npy, .npz, .safetensors, .bin, .mtx, .csv, .tsv or .txt, perhaps .gz; - is standard input' -r -F
complete -c ipucost -n "__fish_ipucost_using_subcommand slice" -l tensor -d 'The tensor of a .safetensors or .npz file, or a pattern with * and ?' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand slice" -l column -d 'The column of a text file, by name or from 1' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand slice" -l decimal -d 'The decimal mark of a text file, where it could be either' -r -f -a "point\t''
comma\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand slice" -l input-format -d 'The file\'s format [default: by its extension; text for standard input]' -r -f -a "npy\t''
npz\t''
safetensors\t''
json\t''
bin\t''
raw\t''
mtx\t''
csv\t''
tsv\t''
txt\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand slice" -l seed -d 'The 64-bit seed [default: 0]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand slice" -l target -d 'The chip [default: mk2]' -r -f -a "mk1\t''
mk2\t''
bow\t''
c600\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand slice" -l tiles -d 'Lay the tensor over at most this many tiles [default: 1]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand slice" -l workers -d 'Override the workers on a tile' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand slice" -l data-path-width -d 'Override the data path\'s width' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand slice" -l clock -d 'Override the tile clock, such as 1.85G' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand slice" -l tile-memory -d 'Override the memory of a tile, such as 624Ki' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand slice" -l model -d 'Which model gives `cycles`: PopLibs\' estimator with its known faults corrected, that estimator as it is, or a count of the assembly [default: auto]' -r -f -a "auto\t''
poplibs\t''
counted\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand slice" -l budget -d 'Exit with 3 if a metric is above N, such as cycles=50k; may be repeated' -r -f -a "cycles\t''
poplibs_cycles\t''
counted_cycles\t''
flops\t''
seconds\t''
tile_bytes\t''
tiles_used\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand slice" -l sweep -d 'Vary a flag: type=half,float or bins=2..64:2 or elems=1Ki..64Ki:x2; may be repeated' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand slice" -l maximize -d 'Find the largest value of a flag, such as batch, that keeps to --budget' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand slice" -l minimize -d 'Find the smallest value of a flag, such as tiles, that keeps to --budget' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand slice" -l threads -d 'The most threads for the kernel [default: one per core]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand slice" -l simd -d 'The instruction set for the kernel' -r -f -a "auto\t''
avx512\t''
avx2\t''
neon\t''
scalar\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand slice" -l output -d 'Write the kernel\'s values as .npy, .bin or .csv' -r -F
complete -c ipucost -n "__fish_ipucost_using_subcommand slice" -l compare -d 'Exit with 3 unless this file holds the kernel\'s values' -r -F
complete -c ipucost -n "__fish_ipucost_using_subcommand slice" -l compare-tensor -d 'Its tensor [default: that of --tensor]' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand slice" -l compare-column -d 'Its column [default: that of --column]' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand slice" -l rtol -d 'Relative tolerance of --compare [default: what rounding can explain]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand slice" -l atol -d 'Absolute tolerance of --compare [default: what rounding can explain]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand slice" -l format -d 'How to print' -r -f -a "table\t''
json\t''
csv\t''
markdown\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand slice" -l print -d 'Print bare values: a metric such as cycles, a path such as output.counts, or several with commas' -r -f -a "cycles\t''
poplibs_cycles\t''
counted_cycles\t''
flops\t''
seconds\t''
tile_bytes\t''
tiles_used\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand slice" -l plot -d 'Draw a sweep, the steps of a cost or the kernel\'s output' -r -F
complete -c ipucost -n "__fish_ipucost_using_subcommand slice" -l half -d 'The same as --type half'
complete -c ipucost -n "__fish_ipucost_using_subcommand slice" -l float -d 'The same as --type float'
complete -c ipucost -n "__fish_ipucost_using_subcommand slice" -l int -d 'The same as --type int'
complete -c ipucost -n "__fish_ipucost_using_subcommand slice" -l header -d 'The first row of a text file names its columns'
complete -c ipucost -n "__fish_ipucost_using_subcommand slice" -l no-header -d 'The first row of a text file is data'
complete -c ipucost -n "__fish_ipucost_using_subcommand slice" -l comments -d 'A line of a text file that starts with # is a comment, even if it looks like a row'
complete -c ipucost -n "__fish_ipucost_using_subcommand slice" -l no-comments -d 'A line of a text file that starts with # is a row'
complete -c ipucost -n "__fish_ipucost_using_subcommand slice" -l explain -d 'Show where the cost comes from'
complete -c ipucost -n "__fish_ipucost_using_subcommand slice" -l estimate-only -d 'Do not run the kernel'
complete -c ipucost -n "__fish_ipucost_using_subcommand slice" -l run -d 'Run the kernel, even for large work or many requests'
complete -c ipucost -n "__fish_ipucost_using_subcommand slice" -l json -d 'The same as --format json'
complete -c ipucost -n "__fish_ipucost_using_subcommand slice" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c ipucost -n "__fish_ipucost_using_subcommand update-slice" -l rows -d 'Rows of the table' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand update-slice" -l cols -d 'Elements in a row' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand update-slice" -l count -d 'Rows in the slice [default: 1]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand update-slice" -l offset -d 'The first of them; they wrap round the end [default: 0]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand update-slice" -l input2 -d 'The file of the second operand' -r -F
complete -c ipucost -n "__fish_ipucost_using_subcommand update-slice" -l tensor2 -d 'Its tensor [default: that of --tensor]' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand update-slice" -l column2 -d 'Its column [default: that of --column]' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand update-slice" -l type -d 'Element type [default: the file\'s own, or else float]' -r -f -a "half\t''
float\t''
int\t''
uint\t''
bool\t''
char\t''
schar\t''
uchar\t''
longlong\t''
ulonglong\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand update-slice" -l input -d 'Read .npy, .npz, .safetensors, .bin, .mtx, .csv, .tsv or .txt, perhaps .gz; - is standard input' -r -F
complete -c ipucost -n "__fish_ipucost_using_subcommand update-slice" -l tensor -d 'The tensor of a .safetensors or .npz file, or a pattern with * and ?' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand update-slice" -l column -d 'The column of a text file, by name or from 1' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand update-slice" -l decimal -d 'The decimal mark of a text file, where it could be either' -r -f -a "point\t''
comma\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand update-slice" -l input-format -d 'The file\'s format [default: by its extension; text for standard input]' -r -f -a "npy\t''
npz\t''
safetensors\t''
json\t''
bin\t''
raw\t''
mtx\t''
csv\t''
tsv\t''
txt\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand update-slice" -l seed -d 'The 64-bit seed [default: 0]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand update-slice" -l target -d 'The chip [default: mk2]' -r -f -a "mk1\t''
mk2\t''
bow\t''
c600\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand update-slice" -l tiles -d 'Lay the tensor over at most this many tiles [default: 1]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand update-slice" -l workers -d 'Override the workers on a tile' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand update-slice" -l data-path-width -d 'Override the data path\'s width' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand update-slice" -l clock -d 'Override the tile clock, such as 1.85G' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand update-slice" -l tile-memory -d 'Override the memory of a tile, such as 624Ki' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand update-slice" -l model -d 'Which model gives `cycles`: PopLibs\' estimator with its known faults corrected, that estimator as it is, or a count of the assembly [default: auto]' -r -f -a "auto\t''
poplibs\t''
counted\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand update-slice" -l budget -d 'Exit with 3 if a metric is above N, such as cycles=50k; may be repeated' -r -f -a "cycles\t''
poplibs_cycles\t''
counted_cycles\t''
flops\t''
seconds\t''
tile_bytes\t''
tiles_used\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand update-slice" -l sweep -d 'Vary a flag: type=half,float or bins=2..64:2 or elems=1Ki..64Ki:x2; may be repeated' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand update-slice" -l maximize -d 'Find the largest value of a flag, such as batch, that keeps to --budget' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand update-slice" -l minimize -d 'Find the smallest value of a flag, such as tiles, that keeps to --budget' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand update-slice" -l threads -d 'The most threads for the kernel [default: one per core]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand update-slice" -l simd -d 'The instruction set for the kernel' -r -f -a "auto\t''
avx512\t''
avx2\t''
neon\t''
scalar\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand update-slice" -l output -d 'Write the kernel\'s values as .npy, .bin or .csv' -r -F
complete -c ipucost -n "__fish_ipucost_using_subcommand update-slice" -l compare -d 'Exit with 3 unless this file holds the kernel\'s values' -r -F
complete -c ipucost -n "__fish_ipucost_using_subcommand update-slice" -l compare-tensor -d 'Its tensor [default: that of --tensor]' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand update-slice" -l compare-column -d 'Its column [default: that of --column]' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand update-slice" -l rtol -d 'Relative tolerance of --compare [default: what rounding can explain]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand update-slice" -l atol -d 'Absolute tolerance of --compare [default: what rounding can explain]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand update-slice" -l format -d 'How to print' -r -f -a "table\t''
json\t''
csv\t''
markdown\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand update-slice" -l print -d 'Print bare values: a metric such as cycles, a path such as output.counts, or several with commas' -r -f -a "cycles\t''
poplibs_cycles\t''
counted_cycles\t''
flops\t''
seconds\t''
tile_bytes\t''
tiles_used\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand update-slice" -l plot -d 'Draw a sweep, the steps of a cost or the kernel\'s output' -r -F
complete -c ipucost -n "__fish_ipucost_using_subcommand update-slice" -l half -d 'The same as --type half'
complete -c ipucost -n "__fish_ipucost_using_subcommand update-slice" -l float -d 'The same as --type float'
complete -c ipucost -n "__fish_ipucost_using_subcommand update-slice" -l int -d 'The same as --type int'
complete -c ipucost -n "__fish_ipucost_using_subcommand update-slice" -l header -d 'The first row of a text file names its columns'
complete -c ipucost -n "__fish_ipucost_using_subcommand update-slice" -l no-header -d 'The first row of a text file is data'
complete -c ipucost -n "__fish_ipucost_using_subcommand update-slice" -l comments -d 'A line of a text file that starts with # is a comment, even if it looks like a row'
complete -c ipucost -n "__fish_ipucost_using_subcommand update-slice" -l no-comments -d 'A line of a text file that starts with # is a row'
complete -c ipucost -n "__fish_ipucost_using_subcommand update-slice" -l explain -d 'Show where the cost comes from'
complete -c ipucost -n "__fish_ipucost_using_subcommand update-slice" -l estimate-only -d 'Do not run the kernel'
complete -c ipucost -n "__fish_ipucost_using_subcommand update-slice" -l run -d 'Run the kernel, even for large work or many requests'
complete -c ipucost -n "__fish_ipucost_using_subcommand update-slice" -l json -d 'The same as --format json'
complete -c ipucost -n "__fish_ipucost_using_subcommand update-slice" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c ipucost -n "__fish_ipucost_using_subcommand one-hot" -l rows -d 'Indices; --input gives them instead' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand one-hot" -l cols -d 'Classes' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand one-hot" -l index-type -d 'The type of an index: uint or int [default: uint]' -r -f -a "half\t''
float\t''
int\t''
uint\t''
bool\t''
char\t''
schar\t''
uchar\t''
quarter\t''
short\t''
ushort\t''
longlong\t''
ulonglong\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand one-hot" -l on -d 'The value at each row\'s index [default: 1]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand one-hot" -l off -d 'The value elsewhere [default: 0]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand one-hot" -l type -d 'Element type [default: the file\'s own, or else float]' -r -f -a "half\t''
float\t''
int\t''
uint\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand one-hot" -l input -d 'Read .npy, .npz, .safetensors, .bin, .mtx, .csv, .tsv or .txt, perhaps .gz; - is standard input' -r -F
complete -c ipucost -n "__fish_ipucost_using_subcommand one-hot" -l tensor -d 'The tensor of a .safetensors or .npz file, or a pattern with * and ?' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand one-hot" -l column -d 'The column of a text file, by name or from 1' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand one-hot" -l decimal -d 'The decimal mark of a text file, where it could be either' -r -f -a "point\t''
comma\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand one-hot" -l input-format -d 'The file\'s format [default: by its extension; text for standard input]' -r -f -a "npy\t''
npz\t''
safetensors\t''
json\t''
bin\t''
raw\t''
mtx\t''
csv\t''
tsv\t''
txt\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand one-hot" -l seed -d 'The 64-bit seed [default: 0]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand one-hot" -l target -d 'The chip [default: mk2]' -r -f -a "mk1\t''
mk2\t''
bow\t''
c600\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand one-hot" -l tiles -d 'Lay the tensor over at most this many tiles [default: 1]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand one-hot" -l workers -d 'Override the workers on a tile' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand one-hot" -l data-path-width -d 'Override the data path\'s width' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand one-hot" -l clock -d 'Override the tile clock, such as 1.85G' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand one-hot" -l tile-memory -d 'Override the memory of a tile, such as 624Ki' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand one-hot" -l model -d 'Which model gives `cycles`: PopLibs\' estimator with its known faults corrected, that estimator as it is, or a count of the assembly [default: auto]' -r -f -a "auto\t''
poplibs\t''
counted\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand one-hot" -l budget -d 'Exit with 3 if a metric is above N, such as cycles=50k; may be repeated' -r -f -a "cycles\t''
poplibs_cycles\t''
counted_cycles\t''
flops\t''
seconds\t''
tile_bytes\t''
tiles_used\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand one-hot" -l sweep -d 'Vary a flag: type=half,float or bins=2..64:2 or elems=1Ki..64Ki:x2; may be repeated' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand one-hot" -l maximize -d 'Find the largest value of a flag, such as batch, that keeps to --budget' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand one-hot" -l minimize -d 'Find the smallest value of a flag, such as tiles, that keeps to --budget' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand one-hot" -l threads -d 'The most threads for the kernel [default: one per core]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand one-hot" -l simd -d 'The instruction set for the kernel' -r -f -a "auto\t''
avx512\t''
avx2\t''
neon\t''
scalar\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand one-hot" -l output -d 'Write the kernel\'s values as .npy, .bin or .csv' -r -F
complete -c ipucost -n "__fish_ipucost_using_subcommand one-hot" -l compare -d 'Exit with 3 unless this file holds the kernel\'s values' -r -F
complete -c ipucost -n "__fish_ipucost_using_subcommand one-hot" -l compare-tensor -d 'Its tensor [default: that of --tensor]' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand one-hot" -l compare-column -d 'Its column [default: that of --column]' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand one-hot" -l rtol -d 'Relative tolerance of --compare [default: what rounding can explain]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand one-hot" -l atol -d 'Absolute tolerance of --compare [default: what rounding can explain]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand one-hot" -l format -d 'How to print' -r -f -a "table\t''
json\t''
csv\t''
markdown\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand one-hot" -l print -d 'Print bare values: a metric such as cycles, a path such as output.counts, or several with commas' -r -f -a "cycles\t''
poplibs_cycles\t''
counted_cycles\t''
flops\t''
seconds\t''
tile_bytes\t''
tiles_used\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand one-hot" -l plot -d 'Draw a sweep, the steps of a cost or the kernel\'s output' -r -F
complete -c ipucost -n "__fish_ipucost_using_subcommand one-hot" -l half -d 'The same as --type half'
complete -c ipucost -n "__fish_ipucost_using_subcommand one-hot" -l float -d 'The same as --type float'
complete -c ipucost -n "__fish_ipucost_using_subcommand one-hot" -l int -d 'The same as --type int'
complete -c ipucost -n "__fish_ipucost_using_subcommand one-hot" -l header -d 'The first row of a text file names its columns'
complete -c ipucost -n "__fish_ipucost_using_subcommand one-hot" -l no-header -d 'The first row of a text file is data'
complete -c ipucost -n "__fish_ipucost_using_subcommand one-hot" -l comments -d 'A line of a text file that starts with # is a comment, even if it looks like a row'
complete -c ipucost -n "__fish_ipucost_using_subcommand one-hot" -l no-comments -d 'A line of a text file that starts with # is a row'
complete -c ipucost -n "__fish_ipucost_using_subcommand one-hot" -l explain -d 'Show where the cost comes from'
complete -c ipucost -n "__fish_ipucost_using_subcommand one-hot" -l estimate-only -d 'Do not run the kernel'
complete -c ipucost -n "__fish_ipucost_using_subcommand one-hot" -l run -d 'Run the kernel, even for large work or many requests'
complete -c ipucost -n "__fish_ipucost_using_subcommand one-hot" -l json -d 'The same as --format json'
complete -c ipucost -n "__fish_ipucost_using_subcommand one-hot" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c ipucost -n "__fish_ipucost_using_subcommand loss" -l elems -d 'Elements: a count such as 4096, 4Ki or 1.5M, or a shape such as 32x128' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand loss" -l input2 -d 'The file of the second operand' -r -F
complete -c ipucost -n "__fish_ipucost_using_subcommand loss" -l tensor2 -d 'Its tensor [default: that of --tensor]' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand loss" -l column2 -d 'Its column [default: that of --column]' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand loss" -l type -d 'Element type [default: the file\'s own, or else float]' -r -f -a "half\t''
float\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand loss" -l input -d 'Read .npy, .npz, .safetensors, .bin, .mtx, .csv, .tsv or .txt, perhaps .gz; - is standard input' -r -F
complete -c ipucost -n "__fish_ipucost_using_subcommand loss" -l tensor -d 'The tensor of a .safetensors or .npz file, or a pattern with * and ?' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand loss" -l column -d 'The column of a text file, by name or from 1' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand loss" -l decimal -d 'The decimal mark of a text file, where it could be either' -r -f -a "point\t''
comma\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand loss" -l input-format -d 'The file\'s format [default: by its extension; text for standard input]' -r -f -a "npy\t''
npz\t''
safetensors\t''
json\t''
bin\t''
raw\t''
mtx\t''
csv\t''
tsv\t''
txt\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand loss" -l seed -d 'The 64-bit seed [default: 0]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand loss" -l target -d 'The chip [default: mk2]' -r -f -a "mk1\t''
mk2\t''
bow\t''
c600\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand loss" -l tiles -d 'Lay the tensor over at most this many tiles [default: 1]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand loss" -l workers -d 'Override the workers on a tile' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand loss" -l data-path-width -d 'Override the data path\'s width' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand loss" -l clock -d 'Override the tile clock, such as 1.85G' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand loss" -l tile-memory -d 'Override the memory of a tile, such as 624Ki' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand loss" -l model -d 'Which model gives `cycles`: PopLibs\' estimator with its known faults corrected, that estimator as it is, or a count of the assembly [default: auto]' -r -f -a "auto\t''
poplibs\t''
counted\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand loss" -l budget -d 'Exit with 3 if a metric is above N, such as cycles=50k; may be repeated' -r -f -a "cycles\t''
poplibs_cycles\t''
counted_cycles\t''
flops\t''
seconds\t''
tile_bytes\t''
tiles_used\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand loss" -l sweep -d 'Vary a flag: type=half,float or bins=2..64:2 or elems=1Ki..64Ki:x2; may be repeated' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand loss" -l maximize -d 'Find the largest value of a flag, such as batch, that keeps to --budget' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand loss" -l minimize -d 'Find the smallest value of a flag, such as tiles, that keeps to --budget' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand loss" -l threads -d 'The most threads for the kernel [default: one per core]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand loss" -l simd -d 'The instruction set for the kernel' -r -f -a "auto\t''
avx512\t''
avx2\t''
neon\t''
scalar\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand loss" -l output -d 'Write the kernel\'s values as .npy, .bin or .csv' -r -F
complete -c ipucost -n "__fish_ipucost_using_subcommand loss" -l compare -d 'Exit with 3 unless this file holds the kernel\'s values' -r -F
complete -c ipucost -n "__fish_ipucost_using_subcommand loss" -l compare-tensor -d 'Its tensor [default: that of --tensor]' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand loss" -l compare-column -d 'Its column [default: that of --column]' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand loss" -l rtol -d 'Relative tolerance of --compare [default: what rounding can explain]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand loss" -l atol -d 'Absolute tolerance of --compare [default: what rounding can explain]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand loss" -l format -d 'How to print' -r -f -a "table\t''
json\t''
csv\t''
markdown\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand loss" -l print -d 'Print bare values: a metric such as cycles, a path such as output.counts, or several with commas' -r -f -a "cycles\t''
poplibs_cycles\t''
counted_cycles\t''
flops\t''
seconds\t''
tile_bytes\t''
tiles_used\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand loss" -l plot -d 'Draw a sweep, the steps of a cost or the kernel\'s output' -r -F
complete -c ipucost -n "__fish_ipucost_using_subcommand loss" -l half -d 'The same as --type half'
complete -c ipucost -n "__fish_ipucost_using_subcommand loss" -l float -d 'The same as --type float'
complete -c ipucost -n "__fish_ipucost_using_subcommand loss" -l int -d 'The same as --type int'
complete -c ipucost -n "__fish_ipucost_using_subcommand loss" -l header -d 'The first row of a text file names its columns'
complete -c ipucost -n "__fish_ipucost_using_subcommand loss" -l no-header -d 'The first row of a text file is data'
complete -c ipucost -n "__fish_ipucost_using_subcommand loss" -l comments -d 'A line of a text file that starts with # is a comment, even if it looks like a row'
complete -c ipucost -n "__fish_ipucost_using_subcommand loss" -l no-comments -d 'A line of a text file that starts with # is a row'
complete -c ipucost -n "__fish_ipucost_using_subcommand loss" -l explain -d 'Show where the cost comes from'
complete -c ipucost -n "__fish_ipucost_using_subcommand loss" -l estimate-only -d 'Do not run the kernel'
complete -c ipucost -n "__fish_ipucost_using_subcommand loss" -l run -d 'Run the kernel, even for large work or many requests'
complete -c ipucost -n "__fish_ipucost_using_subcommand loss" -l json -d 'The same as --format json'
complete -c ipucost -n "__fish_ipucost_using_subcommand loss" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c ipucost -n "__fish_ipucost_using_subcommand argmax" -l index-type -d 'The type of an index: uint or int [default: uint]' -r -f -a "half\t''
float\t''
int\t''
uint\t''
bool\t''
char\t''
schar\t''
uchar\t''
quarter\t''
short\t''
ushort\t''
longlong\t''
ulonglong\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand argmax" -l variant -d 'One vertex of this class does all the work; auto chooses and shares it as PopLibs does [default: auto]' -r -f -a "auto\t''
gather\t''
sparse\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand argmax" -l elems -d 'Elements: a count such as 4096, 4Ki or 1.5M, or a shape such as 32x128' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand argmax" -l type -d 'Element type [default: the file\'s own, or else float]' -r -f -a "half\t''
float\t''
int\t''
uint\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand argmax" -l input -d 'Read .npy, .npz, .safetensors, .bin, .mtx, .csv, .tsv or .txt, perhaps .gz; - is standard input' -r -F
complete -c ipucost -n "__fish_ipucost_using_subcommand argmax" -l tensor -d 'The tensor of a .safetensors or .npz file, or a pattern with * and ?' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand argmax" -l column -d 'The column of a text file, by name or from 1' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand argmax" -l decimal -d 'The decimal mark of a text file, where it could be either' -r -f -a "point\t''
comma\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand argmax" -l input-format -d 'The file\'s format [default: by its extension; text for standard input]' -r -f -a "npy\t''
npz\t''
safetensors\t''
json\t''
bin\t''
raw\t''
mtx\t''
csv\t''
tsv\t''
txt\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand argmax" -l seed -d 'The 64-bit seed [default: 0]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand argmax" -l target -d 'The chip [default: mk2]' -r -f -a "mk1\t''
mk2\t''
bow\t''
c600\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand argmax" -l tiles -d 'Lay the tensor over at most this many tiles [default: 1]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand argmax" -l workers -d 'Override the workers on a tile' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand argmax" -l data-path-width -d 'Override the data path\'s width' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand argmax" -l clock -d 'Override the tile clock, such as 1.85G' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand argmax" -l tile-memory -d 'Override the memory of a tile, such as 624Ki' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand argmax" -l model -d 'Which model gives `cycles`: PopLibs\' estimator with its known faults corrected, that estimator as it is, or a count of the assembly [default: auto]' -r -f -a "auto\t''
poplibs\t''
counted\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand argmax" -l budget -d 'Exit with 3 if a metric is above N, such as cycles=50k; may be repeated' -r -f -a "cycles\t''
poplibs_cycles\t''
counted_cycles\t''
flops\t''
seconds\t''
tile_bytes\t''
tiles_used\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand argmax" -l sweep -d 'Vary a flag: type=half,float or bins=2..64:2 or elems=1Ki..64Ki:x2; may be repeated' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand argmax" -l maximize -d 'Find the largest value of a flag, such as batch, that keeps to --budget' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand argmax" -l minimize -d 'Find the smallest value of a flag, such as tiles, that keeps to --budget' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand argmax" -l threads -d 'The most threads for the kernel [default: one per core]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand argmax" -l simd -d 'The instruction set for the kernel' -r -f -a "auto\t''
avx512\t''
avx2\t''
neon\t''
scalar\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand argmax" -l output -d 'Write the kernel\'s values as .npy, .bin or .csv' -r -F
complete -c ipucost -n "__fish_ipucost_using_subcommand argmax" -l compare -d 'Exit with 3 unless this file holds the kernel\'s values' -r -F
complete -c ipucost -n "__fish_ipucost_using_subcommand argmax" -l compare-tensor -d 'Its tensor [default: that of --tensor]' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand argmax" -l compare-column -d 'Its column [default: that of --column]' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand argmax" -l rtol -d 'Relative tolerance of --compare [default: what rounding can explain]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand argmax" -l atol -d 'Absolute tolerance of --compare [default: what rounding can explain]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand argmax" -l format -d 'How to print' -r -f -a "table\t''
json\t''
csv\t''
markdown\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand argmax" -l print -d 'Print bare values: a metric such as cycles, a path such as output.counts, or several with commas' -r -f -a "cycles\t''
poplibs_cycles\t''
counted_cycles\t''
flops\t''
seconds\t''
tile_bytes\t''
tiles_used\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand argmax" -l plot -d 'Draw a sweep, the steps of a cost or the kernel\'s output' -r -F
complete -c ipucost -n "__fish_ipucost_using_subcommand argmax" -l half -d 'The same as --type half'
complete -c ipucost -n "__fish_ipucost_using_subcommand argmax" -l float -d 'The same as --type float'
complete -c ipucost -n "__fish_ipucost_using_subcommand argmax" -l int -d 'The same as --type int'
complete -c ipucost -n "__fish_ipucost_using_subcommand argmax" -l header -d 'The first row of a text file names its columns'
complete -c ipucost -n "__fish_ipucost_using_subcommand argmax" -l no-header -d 'The first row of a text file is data'
complete -c ipucost -n "__fish_ipucost_using_subcommand argmax" -l comments -d 'A line of a text file that starts with # is a comment, even if it looks like a row'
complete -c ipucost -n "__fish_ipucost_using_subcommand argmax" -l no-comments -d 'A line of a text file that starts with # is a row'
complete -c ipucost -n "__fish_ipucost_using_subcommand argmax" -l explain -d 'Show where the cost comes from'
complete -c ipucost -n "__fish_ipucost_using_subcommand argmax" -l estimate-only -d 'Do not run the kernel'
complete -c ipucost -n "__fish_ipucost_using_subcommand argmax" -l run -d 'Run the kernel, even for large work or many requests'
complete -c ipucost -n "__fish_ipucost_using_subcommand argmax" -l json -d 'The same as --format json'
complete -c ipucost -n "__fish_ipucost_using_subcommand argmax" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c ipucost -n "__fish_ipucost_using_subcommand argmin" -l index-type -d 'The type of an index: uint or int [default: uint]' -r -f -a "half\t''
float\t''
int\t''
uint\t''
bool\t''
char\t''
schar\t''
uchar\t''
quarter\t''
short\t''
ushort\t''
longlong\t''
ulonglong\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand argmin" -l variant -d 'One vertex of this class does all the work; auto chooses and shares it as PopLibs does [default: auto]' -r -f -a "auto\t''
gather\t''
sparse\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand argmin" -l elems -d 'Elements: a count such as 4096, 4Ki or 1.5M, or a shape such as 32x128' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand argmin" -l type -d 'Element type [default: the file\'s own, or else float]' -r -f -a "half\t''
float\t''
int\t''
uint\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand argmin" -l input -d 'Read .npy, .npz, .safetensors, .bin, .mtx, .csv, .tsv or .txt, perhaps .gz; - is standard input' -r -F
complete -c ipucost -n "__fish_ipucost_using_subcommand argmin" -l tensor -d 'The tensor of a .safetensors or .npz file, or a pattern with * and ?' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand argmin" -l column -d 'The column of a text file, by name or from 1' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand argmin" -l decimal -d 'The decimal mark of a text file, where it could be either' -r -f -a "point\t''
comma\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand argmin" -l input-format -d 'The file\'s format [default: by its extension; text for standard input]' -r -f -a "npy\t''
npz\t''
safetensors\t''
json\t''
bin\t''
raw\t''
mtx\t''
csv\t''
tsv\t''
txt\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand argmin" -l seed -d 'The 64-bit seed [default: 0]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand argmin" -l target -d 'The chip [default: mk2]' -r -f -a "mk1\t''
mk2\t''
bow\t''
c600\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand argmin" -l tiles -d 'Lay the tensor over at most this many tiles [default: 1]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand argmin" -l workers -d 'Override the workers on a tile' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand argmin" -l data-path-width -d 'Override the data path\'s width' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand argmin" -l clock -d 'Override the tile clock, such as 1.85G' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand argmin" -l tile-memory -d 'Override the memory of a tile, such as 624Ki' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand argmin" -l model -d 'Which model gives `cycles`: PopLibs\' estimator with its known faults corrected, that estimator as it is, or a count of the assembly [default: auto]' -r -f -a "auto\t''
poplibs\t''
counted\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand argmin" -l budget -d 'Exit with 3 if a metric is above N, such as cycles=50k; may be repeated' -r -f -a "cycles\t''
poplibs_cycles\t''
counted_cycles\t''
flops\t''
seconds\t''
tile_bytes\t''
tiles_used\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand argmin" -l sweep -d 'Vary a flag: type=half,float or bins=2..64:2 or elems=1Ki..64Ki:x2; may be repeated' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand argmin" -l maximize -d 'Find the largest value of a flag, such as batch, that keeps to --budget' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand argmin" -l minimize -d 'Find the smallest value of a flag, such as tiles, that keeps to --budget' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand argmin" -l threads -d 'The most threads for the kernel [default: one per core]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand argmin" -l simd -d 'The instruction set for the kernel' -r -f -a "auto\t''
avx512\t''
avx2\t''
neon\t''
scalar\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand argmin" -l output -d 'Write the kernel\'s values as .npy, .bin or .csv' -r -F
complete -c ipucost -n "__fish_ipucost_using_subcommand argmin" -l compare -d 'Exit with 3 unless this file holds the kernel\'s values' -r -F
complete -c ipucost -n "__fish_ipucost_using_subcommand argmin" -l compare-tensor -d 'Its tensor [default: that of --tensor]' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand argmin" -l compare-column -d 'Its column [default: that of --column]' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand argmin" -l rtol -d 'Relative tolerance of --compare [default: what rounding can explain]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand argmin" -l atol -d 'Absolute tolerance of --compare [default: what rounding can explain]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand argmin" -l format -d 'How to print' -r -f -a "table\t''
json\t''
csv\t''
markdown\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand argmin" -l print -d 'Print bare values: a metric such as cycles, a path such as output.counts, or several with commas' -r -f -a "cycles\t''
poplibs_cycles\t''
counted_cycles\t''
flops\t''
seconds\t''
tile_bytes\t''
tiles_used\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand argmin" -l plot -d 'Draw a sweep, the steps of a cost or the kernel\'s output' -r -F
complete -c ipucost -n "__fish_ipucost_using_subcommand argmin" -l half -d 'The same as --type half'
complete -c ipucost -n "__fish_ipucost_using_subcommand argmin" -l float -d 'The same as --type float'
complete -c ipucost -n "__fish_ipucost_using_subcommand argmin" -l int -d 'The same as --type int'
complete -c ipucost -n "__fish_ipucost_using_subcommand argmin" -l header -d 'The first row of a text file names its columns'
complete -c ipucost -n "__fish_ipucost_using_subcommand argmin" -l no-header -d 'The first row of a text file is data'
complete -c ipucost -n "__fish_ipucost_using_subcommand argmin" -l comments -d 'A line of a text file that starts with # is a comment, even if it looks like a row'
complete -c ipucost -n "__fish_ipucost_using_subcommand argmin" -l no-comments -d 'A line of a text file that starts with # is a row'
complete -c ipucost -n "__fish_ipucost_using_subcommand argmin" -l explain -d 'Show where the cost comes from'
complete -c ipucost -n "__fish_ipucost_using_subcommand argmin" -l estimate-only -d 'Do not run the kernel'
complete -c ipucost -n "__fish_ipucost_using_subcommand argmin" -l run -d 'Run the kernel, even for large work or many requests'
complete -c ipucost -n "__fish_ipucost_using_subcommand argmin" -l json -d 'The same as --format json'
complete -c ipucost -n "__fish_ipucost_using_subcommand argmin" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c ipucost -n "__fish_ipucost_using_subcommand inv-std-dev" -l power-type -d 'The type of the powers [default: --type]' -r -f -a "half\t''
float\t''
int\t''
uint\t''
bool\t''
char\t''
schar\t''
uchar\t''
quarter\t''
short\t''
ushort\t''
longlong\t''
ulonglong\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand inv-std-dev" -l to -d 'The type of the result [default: --type]' -r -f -a "half\t''
float\t''
int\t''
uint\t''
bool\t''
char\t''
schar\t''
uchar\t''
quarter\t''
short\t''
ushort\t''
longlong\t''
ulonglong\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand inv-std-dev" -l eps -d 'Added to each variance [default: 1e-5]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand inv-std-dev" -l elems -d 'Elements: a count such as 4096, 4Ki or 1.5M, or a shape such as 32x128' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand inv-std-dev" -l type -d 'Element type [default: the file\'s own, or else float]' -r -f -a "half\t''
float\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand inv-std-dev" -l input -d 'Read .npy, .npz, .safetensors, .bin, .mtx, .csv, .tsv or .txt, perhaps .gz; - is standard input' -r -F
complete -c ipucost -n "__fish_ipucost_using_subcommand inv-std-dev" -l tensor -d 'The tensor of a .safetensors or .npz file, or a pattern with * and ?' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand inv-std-dev" -l column -d 'The column of a text file, by name or from 1' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand inv-std-dev" -l decimal -d 'The decimal mark of a text file, where it could be either' -r -f -a "point\t''
comma\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand inv-std-dev" -l input-format -d 'The file\'s format [default: by its extension; text for standard input]' -r -f -a "npy\t''
npz\t''
safetensors\t''
json\t''
bin\t''
raw\t''
mtx\t''
csv\t''
tsv\t''
txt\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand inv-std-dev" -l seed -d 'The 64-bit seed [default: 0]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand inv-std-dev" -l target -d 'The chip [default: mk2]' -r -f -a "mk1\t''
mk2\t''
bow\t''
c600\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand inv-std-dev" -l tiles -d 'Lay the tensor over at most this many tiles [default: 1]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand inv-std-dev" -l workers -d 'Override the workers on a tile' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand inv-std-dev" -l data-path-width -d 'Override the data path\'s width' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand inv-std-dev" -l clock -d 'Override the tile clock, such as 1.85G' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand inv-std-dev" -l tile-memory -d 'Override the memory of a tile, such as 624Ki' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand inv-std-dev" -l model -d 'Which model gives `cycles`: PopLibs\' estimator with its known faults corrected, that estimator as it is, or a count of the assembly [default: auto]' -r -f -a "auto\t''
poplibs\t''
counted\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand inv-std-dev" -l budget -d 'Exit with 3 if a metric is above N, such as cycles=50k; may be repeated' -r -f -a "cycles\t''
poplibs_cycles\t''
counted_cycles\t''
flops\t''
seconds\t''
tile_bytes\t''
tiles_used\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand inv-std-dev" -l sweep -d 'Vary a flag: type=half,float or bins=2..64:2 or elems=1Ki..64Ki:x2; may be repeated' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand inv-std-dev" -l maximize -d 'Find the largest value of a flag, such as batch, that keeps to --budget' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand inv-std-dev" -l minimize -d 'Find the smallest value of a flag, such as tiles, that keeps to --budget' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand inv-std-dev" -l threads -d 'The most threads for the kernel [default: one per core]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand inv-std-dev" -l simd -d 'The instruction set for the kernel' -r -f -a "auto\t''
avx512\t''
avx2\t''
neon\t''
scalar\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand inv-std-dev" -l output -d 'Write the kernel\'s values as .npy, .bin or .csv' -r -F
complete -c ipucost -n "__fish_ipucost_using_subcommand inv-std-dev" -l compare -d 'Exit with 3 unless this file holds the kernel\'s values' -r -F
complete -c ipucost -n "__fish_ipucost_using_subcommand inv-std-dev" -l compare-tensor -d 'Its tensor [default: that of --tensor]' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand inv-std-dev" -l compare-column -d 'Its column [default: that of --column]' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand inv-std-dev" -l rtol -d 'Relative tolerance of --compare [default: what rounding can explain]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand inv-std-dev" -l atol -d 'Absolute tolerance of --compare [default: what rounding can explain]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand inv-std-dev" -l format -d 'How to print' -r -f -a "table\t''
json\t''
csv\t''
markdown\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand inv-std-dev" -l print -d 'Print bare values: a metric such as cycles, a path such as output.counts, or several with commas' -r -f -a "cycles\t''
poplibs_cycles\t''
counted_cycles\t''
flops\t''
seconds\t''
tile_bytes\t''
tiles_used\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand inv-std-dev" -l plot -d 'Draw a sweep, the steps of a cost or the kernel\'s output' -r -F
complete -c ipucost -n "__fish_ipucost_using_subcommand inv-std-dev" -l stable -d 'The powers are already about the mean'
complete -c ipucost -n "__fish_ipucost_using_subcommand inv-std-dev" -l half -d 'The same as --type half'
complete -c ipucost -n "__fish_ipucost_using_subcommand inv-std-dev" -l float -d 'The same as --type float'
complete -c ipucost -n "__fish_ipucost_using_subcommand inv-std-dev" -l int -d 'The same as --type int'
complete -c ipucost -n "__fish_ipucost_using_subcommand inv-std-dev" -l header -d 'The first row of a text file names its columns'
complete -c ipucost -n "__fish_ipucost_using_subcommand inv-std-dev" -l no-header -d 'The first row of a text file is data'
complete -c ipucost -n "__fish_ipucost_using_subcommand inv-std-dev" -l comments -d 'A line of a text file that starts with # is a comment, even if it looks like a row'
complete -c ipucost -n "__fish_ipucost_using_subcommand inv-std-dev" -l no-comments -d 'A line of a text file that starts with # is a row'
complete -c ipucost -n "__fish_ipucost_using_subcommand inv-std-dev" -l explain -d 'Show where the cost comes from'
complete -c ipucost -n "__fish_ipucost_using_subcommand inv-std-dev" -l estimate-only -d 'Do not run the kernel'
complete -c ipucost -n "__fish_ipucost_using_subcommand inv-std-dev" -l run -d 'Run the kernel, even for large work or many requests'
complete -c ipucost -n "__fish_ipucost_using_subcommand inv-std-dev" -l json -d 'The same as --format json'
complete -c ipucost -n "__fish_ipucost_using_subcommand inv-std-dev" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c ipucost -n "__fish_ipucost_using_subcommand compare-swap" -l distance -d 'Between the two elements of a comparison [default: 1]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand compare-swap" -l run-length -d 'Comparisons before the direction turns [default: --distance]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand compare-swap" -l values -d 'The type of values that move with the keys' -r -f -a "half\t''
float\t''
int\t''
uint\t''
bool\t''
char\t''
schar\t''
uchar\t''
quarter\t''
short\t''
ushort\t''
longlong\t''
ulonglong\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand compare-swap" -l elems -d 'Elements: a count such as 4096, 4Ki or 1.5M, or a shape such as 32x128' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand compare-swap" -l type -d 'Element type [default: the file\'s own, or else float]' -r -f -a "float\t''
int\t''
uint\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand compare-swap" -l input -d 'Read .npy, .npz, .safetensors, .bin, .mtx, .csv, .tsv or .txt, perhaps .gz; - is standard input' -r -F
complete -c ipucost -n "__fish_ipucost_using_subcommand compare-swap" -l tensor -d 'The tensor of a .safetensors or .npz file, or a pattern with * and ?' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand compare-swap" -l column -d 'The column of a text file, by name or from 1' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand compare-swap" -l decimal -d 'The decimal mark of a text file, where it could be either' -r -f -a "point\t''
comma\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand compare-swap" -l input-format -d 'The file\'s format [default: by its extension; text for standard input]' -r -f -a "npy\t''
npz\t''
safetensors\t''
json\t''
bin\t''
raw\t''
mtx\t''
csv\t''
tsv\t''
txt\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand compare-swap" -l seed -d 'The 64-bit seed [default: 0]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand compare-swap" -l target -d 'The chip [default: mk2]' -r -f -a "mk1\t''
mk2\t''
bow\t''
c600\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand compare-swap" -l tiles -d 'Lay the tensor over at most this many tiles [default: 1]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand compare-swap" -l workers -d 'Override the workers on a tile' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand compare-swap" -l data-path-width -d 'Override the data path\'s width' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand compare-swap" -l clock -d 'Override the tile clock, such as 1.85G' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand compare-swap" -l tile-memory -d 'Override the memory of a tile, such as 624Ki' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand compare-swap" -l model -d 'Which model gives `cycles`: PopLibs\' estimator with its known faults corrected, that estimator as it is, or a count of the assembly [default: auto]' -r -f -a "auto\t''
poplibs\t''
counted\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand compare-swap" -l budget -d 'Exit with 3 if a metric is above N, such as cycles=50k; may be repeated' -r -f -a "cycles\t''
poplibs_cycles\t''
counted_cycles\t''
flops\t''
seconds\t''
tile_bytes\t''
tiles_used\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand compare-swap" -l sweep -d 'Vary a flag: type=half,float or bins=2..64:2 or elems=1Ki..64Ki:x2; may be repeated' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand compare-swap" -l maximize -d 'Find the largest value of a flag, such as batch, that keeps to --budget' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand compare-swap" -l minimize -d 'Find the smallest value of a flag, such as tiles, that keeps to --budget' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand compare-swap" -l threads -d 'The most threads for the kernel [default: one per core]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand compare-swap" -l simd -d 'The instruction set for the kernel' -r -f -a "auto\t''
avx512\t''
avx2\t''
neon\t''
scalar\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand compare-swap" -l output -d 'Write the kernel\'s values as .npy, .bin or .csv' -r -F
complete -c ipucost -n "__fish_ipucost_using_subcommand compare-swap" -l compare -d 'Exit with 3 unless this file holds the kernel\'s values' -r -F
complete -c ipucost -n "__fish_ipucost_using_subcommand compare-swap" -l compare-tensor -d 'Its tensor [default: that of --tensor]' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand compare-swap" -l compare-column -d 'Its column [default: that of --column]' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand compare-swap" -l rtol -d 'Relative tolerance of --compare [default: what rounding can explain]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand compare-swap" -l atol -d 'Absolute tolerance of --compare [default: what rounding can explain]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand compare-swap" -l format -d 'How to print' -r -f -a "table\t''
json\t''
csv\t''
markdown\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand compare-swap" -l print -d 'Print bare values: a metric such as cycles, a path such as output.counts, or several with commas' -r -f -a "cycles\t''
poplibs_cycles\t''
counted_cycles\t''
flops\t''
seconds\t''
tile_bytes\t''
tiles_used\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand compare-swap" -l plot -d 'Draw a sweep, the steps of a cost or the kernel\'s output' -r -F
complete -c ipucost -n "__fish_ipucost_using_subcommand compare-swap" -l secondary -d 'The values break ties'
complete -c ipucost -n "__fish_ipucost_using_subcommand compare-swap" -l reverse -d 'They break them backwards'
complete -c ipucost -n "__fish_ipucost_using_subcommand compare-swap" -l output-values -d 'The kernel\'s output is the values, not the keys'
complete -c ipucost -n "__fish_ipucost_using_subcommand compare-swap" -l half -d 'The same as --type half'
complete -c ipucost -n "__fish_ipucost_using_subcommand compare-swap" -l float -d 'The same as --type float'
complete -c ipucost -n "__fish_ipucost_using_subcommand compare-swap" -l int -d 'The same as --type int'
complete -c ipucost -n "__fish_ipucost_using_subcommand compare-swap" -l header -d 'The first row of a text file names its columns'
complete -c ipucost -n "__fish_ipucost_using_subcommand compare-swap" -l no-header -d 'The first row of a text file is data'
complete -c ipucost -n "__fish_ipucost_using_subcommand compare-swap" -l comments -d 'A line of a text file that starts with # is a comment, even if it looks like a row'
complete -c ipucost -n "__fish_ipucost_using_subcommand compare-swap" -l no-comments -d 'A line of a text file that starts with # is a row'
complete -c ipucost -n "__fish_ipucost_using_subcommand compare-swap" -l explain -d 'Show where the cost comes from'
complete -c ipucost -n "__fish_ipucost_using_subcommand compare-swap" -l estimate-only -d 'Do not run the kernel'
complete -c ipucost -n "__fish_ipucost_using_subcommand compare-swap" -l run -d 'Run the kernel, even for large work or many requests'
complete -c ipucost -n "__fish_ipucost_using_subcommand compare-swap" -l json -d 'The same as --format json'
complete -c ipucost -n "__fish_ipucost_using_subcommand compare-swap" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c ipucost -n "__fish_ipucost_using_subcommand histogram" -l bins -d 'Even bins; the two at the ends are open [default: 16]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand histogram" -l range -d 'The range of the even bins, also as LO..HI [default: that of the data]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand histogram" -l limits -d 'The limits between bins, instead of even bins; 1/64, 2^-14 and 2^-24..2^15:x2 work too' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand histogram" -l split -d 'How a tile\'s workers share the work [default: auto]' -r -f -a "auto\t''
by-limit\t''
by-data\t''
2d\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand histogram" -l misalign -d 'Elements by which the data starts past an 8-byte boundary [default: 0]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand histogram" -l type -d 'Element type [default: the file\'s own, or else float]' -r -f -a "half\t''
float\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand histogram" -l elems -d 'Elements: a count such as 4096, 4Ki or 1.5M, or a shape such as 32x128' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand histogram" -l input -d 'Read .npy, .npz, .safetensors, .bin, .mtx, .csv, .tsv or .txt, perhaps .gz; - is standard input' -r -F
complete -c ipucost -n "__fish_ipucost_using_subcommand histogram" -l tensor -d 'The tensor of a .safetensors or .npz file, or a pattern with * and ?' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand histogram" -l column -d 'The column of a text file, by name or from 1' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand histogram" -l decimal -d 'The decimal mark of a text file, where it could be either' -r -f -a "point\t''
comma\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand histogram" -l input-format -d 'The file\'s format [default: by its extension; text for standard input]' -r -f -a "npy\t''
npz\t''
safetensors\t''
json\t''
bin\t''
raw\t''
mtx\t''
csv\t''
tsv\t''
txt\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand histogram" -l seed -d 'The 64-bit seed [default: 0]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand histogram" -l seed-modifier -d 'The 32-bit seed modifier [default: 0]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand histogram" -l target -d 'The chip [default: mk2]' -r -f -a "mk1\t''
mk2\t''
bow\t''
c600\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand histogram" -l tiles -d 'Lay the tensor over at most this many tiles [default: 1]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand histogram" -l workers -d 'Override the workers on a tile' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand histogram" -l data-path-width -d 'Override the data path\'s width' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand histogram" -l clock -d 'Override the tile clock, such as 1.85G' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand histogram" -l tile-memory -d 'Override the memory of a tile, such as 624Ki' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand histogram" -l model -d 'Which model gives `cycles`: PopLibs\' estimator with its known faults corrected, that estimator as it is, or a count of the assembly [default: auto]' -r -f -a "auto\t''
poplibs\t''
counted\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand histogram" -l budget -d 'Exit with 3 if a metric is above N, such as cycles=50k; may be repeated' -r -f -a "cycles\t''
poplibs_cycles\t''
counted_cycles\t''
flops\t''
seconds\t''
tile_bytes\t''
tiles_used\t''
sync_cycles\t''
exchange_cycles\t''
compute_cycles\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand histogram" -l sweep -d 'Vary a flag: type=half,float or bins=2..64:2 or elems=1Ki..64Ki:x2; may be repeated' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand histogram" -l maximize -d 'Find the largest value of a flag, such as batch, that keeps to --budget' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand histogram" -l minimize -d 'Find the smallest value of a flag, such as tiles, that keeps to --budget' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand histogram" -l threads -d 'The most threads for the kernel [default: one per core]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand histogram" -l simd -d 'The instruction set for the kernel' -r -f -a "auto\t''
avx512\t''
avx2\t''
neon\t''
scalar\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand histogram" -l output -d 'Write the kernel\'s values as .npy, .bin or .csv' -r -F
complete -c ipucost -n "__fish_ipucost_using_subcommand histogram" -l compare -d 'Exit with 3 unless this file holds the kernel\'s values' -r -F
complete -c ipucost -n "__fish_ipucost_using_subcommand histogram" -l compare-tensor -d 'Its tensor [default: that of --tensor]' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand histogram" -l compare-column -d 'Its column [default: that of --column]' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand histogram" -l rtol -d 'Relative tolerance of --compare [default: what rounding can explain]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand histogram" -l atol -d 'Absolute tolerance of --compare [default: what rounding can explain]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand histogram" -l format -d 'How to print' -r -f -a "table\t''
json\t''
csv\t''
markdown\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand histogram" -l print -d 'Print bare values: a metric such as cycles, a path such as output.counts, or several with commas' -r -f -a "cycles\t''
poplibs_cycles\t''
counted_cycles\t''
flops\t''
seconds\t''
tile_bytes\t''
tiles_used\t''
sync_cycles\t''
exchange_cycles\t''
compute_cycles\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand histogram" -l plot -d 'Draw a sweep, the steps of a cost or the kernel\'s output' -r -F
complete -c ipucost -n "__fish_ipucost_using_subcommand histogram" -l abs -d 'Count magnitudes'
complete -c ipucost -n "__fish_ipucost_using_subcommand histogram" -l skip-missing -d 'Leave out a text file\'s empty and NA cells, as is the default'
complete -c ipucost -n "__fish_ipucost_using_subcommand histogram" -l keep-missing -d 'Count a text file\'s empty and NA cells as NaN'
complete -c ipucost -n "__fish_ipucost_using_subcommand histogram" -l half -d 'The same as --type half'
complete -c ipucost -n "__fish_ipucost_using_subcommand histogram" -l float -d 'The same as --type float'
complete -c ipucost -n "__fish_ipucost_using_subcommand histogram" -l int -d 'The same as --type int'
complete -c ipucost -n "__fish_ipucost_using_subcommand histogram" -l header -d 'The first row of a text file names its columns'
complete -c ipucost -n "__fish_ipucost_using_subcommand histogram" -l no-header -d 'The first row of a text file is data'
complete -c ipucost -n "__fish_ipucost_using_subcommand histogram" -l comments -d 'A line of a text file that starts with # is a comment, even if it looks like a row'
complete -c ipucost -n "__fish_ipucost_using_subcommand histogram" -l no-comments -d 'A line of a text file that starts with # is a row'
complete -c ipucost -n "__fish_ipucost_using_subcommand histogram" -l whole -d 'Cost the whole PopLibs call, with its sync and exchange, by our own model'
complete -c ipucost -n "__fish_ipucost_using_subcommand histogram" -l explain -d 'Show where the cost comes from'
complete -c ipucost -n "__fish_ipucost_using_subcommand histogram" -l estimate-only -d 'Do not run the kernel'
complete -c ipucost -n "__fish_ipucost_using_subcommand histogram" -l run -d 'Run the kernel, even for large work or many requests'
complete -c ipucost -n "__fish_ipucost_using_subcommand histogram" -l json -d 'The same as --format json'
complete -c ipucost -n "__fish_ipucost_using_subcommand histogram" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c ipucost -n "__fish_ipucost_using_subcommand loss-scale" -l headroom -d 'Powers of two to keep free below overflow [default: 1]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand loss-scale" -l dump-scale -d 'The loss scale that was in force when the dump was made, which the answer then includes' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand loss-scale" -l input -d 'Read .npy, .npz, .safetensors, .bin, .mtx, .csv, .tsv or .txt, perhaps .gz; - is standard input' -r -F
complete -c ipucost -n "__fish_ipucost_using_subcommand loss-scale" -l tensor -d 'The tensor of a .safetensors or .npz file, or a pattern with * and ?' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand loss-scale" -l column -d 'The column of a text file, by name or from 1' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand loss-scale" -l decimal -d 'The decimal mark of a text file, where it could be either' -r -f -a "point\t''
comma\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand loss-scale" -l input-format -d 'The file\'s format [default: by its extension; text for standard input]' -r -f -a "npy\t''
npz\t''
safetensors\t''
json\t''
bin\t''
raw\t''
mtx\t''
csv\t''
tsv\t''
txt\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand loss-scale" -l type -d 'Element type [default: the file\'s own, or else float]' -r -f -a "half\t''
float\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand loss-scale" -l target -d 'The chip [default: mk2]' -r -f -a "mk1\t''
mk2\t''
bow\t''
c600\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand loss-scale" -l budget -d 'Exit with 3 if a metric is above N, such as cycles=50k; may be repeated' -r -f -a "cycles\t''
seconds\t''
flops\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand loss-scale" -l sweep -d 'Vary a flag: type=half,float or bins=2..64:2 or elems=1Ki..64Ki:x2; may be repeated' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand loss-scale" -l maximize -d 'Find the largest value of a flag, such as batch, that keeps to --budget' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand loss-scale" -l minimize -d 'Find the smallest value of a flag, such as tiles, that keeps to --budget' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand loss-scale" -l threads -d 'The most threads for the kernel [default: one per core]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand loss-scale" -l simd -d 'The instruction set for the kernel' -r -f -a "auto\t''
avx512\t''
avx2\t''
neon\t''
scalar\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand loss-scale" -l format -d 'How to print' -r -f -a "table\t''
json\t''
csv\t''
markdown\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand loss-scale" -l print -d 'Print bare values: a metric such as cycles, a path such as output.counts, or several with commas' -r -f -a "cycles\t''
seconds\t''
flops\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand loss-scale" -l plot -d 'Draw a sweep, the steps of a cost or the kernel\'s output' -r -F
complete -c ipucost -n "__fish_ipucost_using_subcommand loss-scale" -l header -d 'The first row of a text file names its columns'
complete -c ipucost -n "__fish_ipucost_using_subcommand loss-scale" -l no-header -d 'The first row of a text file is data'
complete -c ipucost -n "__fish_ipucost_using_subcommand loss-scale" -l comments -d 'A line of a text file that starts with # is a comment, even if it looks like a row'
complete -c ipucost -n "__fish_ipucost_using_subcommand loss-scale" -l no-comments -d 'A line of a text file that starts with # is a row'
complete -c ipucost -n "__fish_ipucost_using_subcommand loss-scale" -l half -d 'The same as --type half'
complete -c ipucost -n "__fish_ipucost_using_subcommand loss-scale" -l float -d 'The same as --type float'
complete -c ipucost -n "__fish_ipucost_using_subcommand loss-scale" -l int -d 'The same as --type int'
complete -c ipucost -n "__fish_ipucost_using_subcommand loss-scale" -l explain -d 'Show where the cost comes from'
complete -c ipucost -n "__fish_ipucost_using_subcommand loss-scale" -l estimate-only -d 'Do not run the kernel'
complete -c ipucost -n "__fish_ipucost_using_subcommand loss-scale" -l run -d 'Run the kernel, even for large work or many requests'
complete -c ipucost -n "__fish_ipucost_using_subcommand loss-scale" -l json -d 'The same as --format json'
complete -c ipucost -n "__fish_ipucost_using_subcommand loss-scale" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c ipucost -n "__fish_ipucost_using_subcommand uniform" -l min -d 'The smallest value [default: 0; for int, the smallest int]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand uniform" -l max -d 'The largest value [default: 1; for int, the largest int]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand uniform" -l type -d 'Element type [default: float]' -r -f -a "half\t''
float\t''
int\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand uniform" -l elems -d 'Elements: a count such as 4096, 4Ki or 1.5M, or a shape such as 32x128' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand uniform" -l seed -d 'The 64-bit seed [default: 0]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand uniform" -l seed-modifier -d 'The 32-bit seed modifier [default: 0]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand uniform" -l target -d 'The chip [default: mk2]' -r -f -a "mk1\t''
mk2\t''
bow\t''
c600\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand uniform" -l tiles -d 'Lay the tensor over at most this many tiles [default: 1]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand uniform" -l workers -d 'Override the workers on a tile' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand uniform" -l data-path-width -d 'Override the data path\'s width' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand uniform" -l clock -d 'Override the tile clock, such as 1.85G' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand uniform" -l tile-memory -d 'Override the memory of a tile, such as 624Ki' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand uniform" -l model -d 'Which model gives `cycles`: PopLibs\' estimator with its known faults corrected, that estimator as it is, or a count of the assembly [default: auto]' -r -f -a "auto\t''
poplibs\t''
counted\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand uniform" -l budget -d 'Exit with 3 if a metric is above N, such as cycles=50k; may be repeated' -r -f -a "cycles\t''
poplibs_cycles\t''
counted_cycles\t''
flops\t''
seconds\t''
tile_bytes\t''
tiles_used\t''
sync_cycles\t''
exchange_cycles\t''
compute_cycles\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand uniform" -l sweep -d 'Vary a flag: type=half,float or bins=2..64:2 or elems=1Ki..64Ki:x2; may be repeated' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand uniform" -l maximize -d 'Find the largest value of a flag, such as batch, that keeps to --budget' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand uniform" -l minimize -d 'Find the smallest value of a flag, such as tiles, that keeps to --budget' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand uniform" -l threads -d 'The most threads for the kernel [default: one per core]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand uniform" -l simd -d 'The instruction set for the kernel' -r -f -a "auto\t''
avx512\t''
avx2\t''
neon\t''
scalar\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand uniform" -l output -d 'Write the kernel\'s values as .npy, .bin or .csv' -r -F
complete -c ipucost -n "__fish_ipucost_using_subcommand uniform" -l compare -d 'Exit with 3 unless this file holds the kernel\'s values' -r -F
complete -c ipucost -n "__fish_ipucost_using_subcommand uniform" -l compare-tensor -d 'Its tensor [default: that of --tensor]' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand uniform" -l compare-column -d 'Its column [default: that of --column]' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand uniform" -l rtol -d 'Relative tolerance of --compare [default: what rounding can explain]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand uniform" -l atol -d 'Absolute tolerance of --compare [default: what rounding can explain]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand uniform" -l tensor -d 'The tensor of a .safetensors or .npz file, or a pattern with * and ?' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand uniform" -l column -d 'The column of a text file, by name or from 1' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand uniform" -l decimal -d 'The decimal mark of a text file, where it could be either' -r -f -a "point\t''
comma\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand uniform" -l input-format -d 'The file\'s format [default: by its extension; text for standard input]' -r -f -a "npy\t''
npz\t''
safetensors\t''
json\t''
bin\t''
raw\t''
mtx\t''
csv\t''
tsv\t''
txt\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand uniform" -l format -d 'How to print' -r -f -a "table\t''
json\t''
csv\t''
markdown\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand uniform" -l print -d 'Print bare values: a metric such as cycles, a path such as output.counts, or several with commas' -r -f -a "cycles\t''
poplibs_cycles\t''
counted_cycles\t''
flops\t''
seconds\t''
tile_bytes\t''
tiles_used\t''
sync_cycles\t''
exchange_cycles\t''
compute_cycles\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand uniform" -l plot -d 'Draw a sweep, the steps of a cost or the kernel\'s output' -r -F
complete -c ipucost -n "__fish_ipucost_using_subcommand uniform" -l half -d 'The same as --type half'
complete -c ipucost -n "__fish_ipucost_using_subcommand uniform" -l float -d 'The same as --type float'
complete -c ipucost -n "__fish_ipucost_using_subcommand uniform" -l int -d 'The same as --type int'
complete -c ipucost -n "__fish_ipucost_using_subcommand uniform" -l whole -d 'Cost the whole PopLibs call, with its sync and exchange, by our own model'
complete -c ipucost -n "__fish_ipucost_using_subcommand uniform" -l explain -d 'Show where the cost comes from'
complete -c ipucost -n "__fish_ipucost_using_subcommand uniform" -l estimate-only -d 'Do not run the kernel'
complete -c ipucost -n "__fish_ipucost_using_subcommand uniform" -l run -d 'Run the kernel, even for large work or many requests'
complete -c ipucost -n "__fish_ipucost_using_subcommand uniform" -l header -d 'The first row of a text file names its columns'
complete -c ipucost -n "__fish_ipucost_using_subcommand uniform" -l no-header -d 'The first row of a text file is data'
complete -c ipucost -n "__fish_ipucost_using_subcommand uniform" -l comments -d 'A line of a text file that starts with # is a comment, even if it looks like a row'
complete -c ipucost -n "__fish_ipucost_using_subcommand uniform" -l no-comments -d 'A line of a text file that starts with # is a row'
complete -c ipucost -n "__fish_ipucost_using_subcommand uniform" -l json -d 'The same as --format json'
complete -c ipucost -n "__fish_ipucost_using_subcommand uniform" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c ipucost -n "__fish_ipucost_using_subcommand bernoulli" -l prob -d 'The chance of a 1 [default: 0.5]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand bernoulli" -l type -d 'Element type [default: float]' -r -f -a "half\t''
float\t''
int\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand bernoulli" -l elems -d 'Elements: a count such as 4096, 4Ki or 1.5M, or a shape such as 32x128' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand bernoulli" -l seed -d 'The 64-bit seed [default: 0]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand bernoulli" -l seed-modifier -d 'The 32-bit seed modifier [default: 0]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand bernoulli" -l target -d 'The chip [default: mk2]' -r -f -a "mk1\t''
mk2\t''
bow\t''
c600\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand bernoulli" -l tiles -d 'Lay the tensor over at most this many tiles [default: 1]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand bernoulli" -l workers -d 'Override the workers on a tile' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand bernoulli" -l data-path-width -d 'Override the data path\'s width' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand bernoulli" -l clock -d 'Override the tile clock, such as 1.85G' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand bernoulli" -l tile-memory -d 'Override the memory of a tile, such as 624Ki' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand bernoulli" -l model -d 'Which model gives `cycles`: PopLibs\' estimator with its known faults corrected, that estimator as it is, or a count of the assembly [default: auto]' -r -f -a "auto\t''
poplibs\t''
counted\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand bernoulli" -l budget -d 'Exit with 3 if a metric is above N, such as cycles=50k; may be repeated' -r -f -a "cycles\t''
poplibs_cycles\t''
counted_cycles\t''
flops\t''
seconds\t''
tile_bytes\t''
tiles_used\t''
sync_cycles\t''
exchange_cycles\t''
compute_cycles\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand bernoulli" -l sweep -d 'Vary a flag: type=half,float or bins=2..64:2 or elems=1Ki..64Ki:x2; may be repeated' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand bernoulli" -l maximize -d 'Find the largest value of a flag, such as batch, that keeps to --budget' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand bernoulli" -l minimize -d 'Find the smallest value of a flag, such as tiles, that keeps to --budget' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand bernoulli" -l threads -d 'The most threads for the kernel [default: one per core]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand bernoulli" -l simd -d 'The instruction set for the kernel' -r -f -a "auto\t''
avx512\t''
avx2\t''
neon\t''
scalar\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand bernoulli" -l output -d 'Write the kernel\'s values as .npy, .bin or .csv' -r -F
complete -c ipucost -n "__fish_ipucost_using_subcommand bernoulli" -l compare -d 'Exit with 3 unless this file holds the kernel\'s values' -r -F
complete -c ipucost -n "__fish_ipucost_using_subcommand bernoulli" -l compare-tensor -d 'Its tensor [default: that of --tensor]' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand bernoulli" -l compare-column -d 'Its column [default: that of --column]' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand bernoulli" -l rtol -d 'Relative tolerance of --compare [default: what rounding can explain]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand bernoulli" -l atol -d 'Absolute tolerance of --compare [default: what rounding can explain]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand bernoulli" -l tensor -d 'The tensor of a .safetensors or .npz file, or a pattern with * and ?' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand bernoulli" -l column -d 'The column of a text file, by name or from 1' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand bernoulli" -l decimal -d 'The decimal mark of a text file, where it could be either' -r -f -a "point\t''
comma\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand bernoulli" -l input-format -d 'The file\'s format [default: by its extension; text for standard input]' -r -f -a "npy\t''
npz\t''
safetensors\t''
json\t''
bin\t''
raw\t''
mtx\t''
csv\t''
tsv\t''
txt\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand bernoulli" -l format -d 'How to print' -r -f -a "table\t''
json\t''
csv\t''
markdown\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand bernoulli" -l print -d 'Print bare values: a metric such as cycles, a path such as output.counts, or several with commas' -r -f -a "cycles\t''
poplibs_cycles\t''
counted_cycles\t''
flops\t''
seconds\t''
tile_bytes\t''
tiles_used\t''
sync_cycles\t''
exchange_cycles\t''
compute_cycles\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand bernoulli" -l plot -d 'Draw a sweep, the steps of a cost or the kernel\'s output' -r -F
complete -c ipucost -n "__fish_ipucost_using_subcommand bernoulli" -l half -d 'The same as --type half'
complete -c ipucost -n "__fish_ipucost_using_subcommand bernoulli" -l float -d 'The same as --type float'
complete -c ipucost -n "__fish_ipucost_using_subcommand bernoulli" -l int -d 'The same as --type int'
complete -c ipucost -n "__fish_ipucost_using_subcommand bernoulli" -l whole -d 'Cost the whole PopLibs call, with its sync and exchange, by our own model'
complete -c ipucost -n "__fish_ipucost_using_subcommand bernoulli" -l explain -d 'Show where the cost comes from'
complete -c ipucost -n "__fish_ipucost_using_subcommand bernoulli" -l estimate-only -d 'Do not run the kernel'
complete -c ipucost -n "__fish_ipucost_using_subcommand bernoulli" -l run -d 'Run the kernel, even for large work or many requests'
complete -c ipucost -n "__fish_ipucost_using_subcommand bernoulli" -l header -d 'The first row of a text file names its columns'
complete -c ipucost -n "__fish_ipucost_using_subcommand bernoulli" -l no-header -d 'The first row of a text file is data'
complete -c ipucost -n "__fish_ipucost_using_subcommand bernoulli" -l comments -d 'A line of a text file that starts with # is a comment, even if it looks like a row'
complete -c ipucost -n "__fish_ipucost_using_subcommand bernoulli" -l no-comments -d 'A line of a text file that starts with # is a row'
complete -c ipucost -n "__fish_ipucost_using_subcommand bernoulli" -l json -d 'The same as --format json'
complete -c ipucost -n "__fish_ipucost_using_subcommand bernoulli" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c ipucost -n "__fish_ipucost_using_subcommand normal" -l mean -d 'The mean [default: 0]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand normal" -l std-dev -d 'The standard deviation [default: 1]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand normal" -l type -d 'Element type [default: float]' -r -f -a "half\t''
float\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand normal" -l elems -d 'Elements: a count such as 4096, 4Ki or 1.5M, or a shape such as 32x128' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand normal" -l seed -d 'The 64-bit seed [default: 0]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand normal" -l seed-modifier -d 'The 32-bit seed modifier [default: 0]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand normal" -l target -d 'The chip [default: mk2]' -r -f -a "mk1\t''
mk2\t''
bow\t''
c600\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand normal" -l tiles -d 'Lay the tensor over at most this many tiles [default: 1]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand normal" -l workers -d 'Override the workers on a tile' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand normal" -l data-path-width -d 'Override the data path\'s width' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand normal" -l clock -d 'Override the tile clock, such as 1.85G' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand normal" -l tile-memory -d 'Override the memory of a tile, such as 624Ki' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand normal" -l model -d 'Which model gives `cycles`: PopLibs\' estimator with its known faults corrected, that estimator as it is, or a count of the assembly [default: auto]' -r -f -a "auto\t''
poplibs\t''
counted\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand normal" -l budget -d 'Exit with 3 if a metric is above N, such as cycles=50k; may be repeated' -r -f -a "cycles\t''
poplibs_cycles\t''
counted_cycles\t''
flops\t''
seconds\t''
tile_bytes\t''
tiles_used\t''
sync_cycles\t''
exchange_cycles\t''
compute_cycles\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand normal" -l sweep -d 'Vary a flag: type=half,float or bins=2..64:2 or elems=1Ki..64Ki:x2; may be repeated' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand normal" -l maximize -d 'Find the largest value of a flag, such as batch, that keeps to --budget' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand normal" -l minimize -d 'Find the smallest value of a flag, such as tiles, that keeps to --budget' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand normal" -l threads -d 'The most threads for the kernel [default: one per core]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand normal" -l simd -d 'The instruction set for the kernel' -r -f -a "auto\t''
avx512\t''
avx2\t''
neon\t''
scalar\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand normal" -l output -d 'Write the kernel\'s values as .npy, .bin or .csv' -r -F
complete -c ipucost -n "__fish_ipucost_using_subcommand normal" -l compare -d 'Exit with 3 unless this file holds the kernel\'s values' -r -F
complete -c ipucost -n "__fish_ipucost_using_subcommand normal" -l compare-tensor -d 'Its tensor [default: that of --tensor]' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand normal" -l compare-column -d 'Its column [default: that of --column]' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand normal" -l rtol -d 'Relative tolerance of --compare [default: what rounding can explain]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand normal" -l atol -d 'Absolute tolerance of --compare [default: what rounding can explain]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand normal" -l tensor -d 'The tensor of a .safetensors or .npz file, or a pattern with * and ?' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand normal" -l column -d 'The column of a text file, by name or from 1' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand normal" -l decimal -d 'The decimal mark of a text file, where it could be either' -r -f -a "point\t''
comma\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand normal" -l input-format -d 'The file\'s format [default: by its extension; text for standard input]' -r -f -a "npy\t''
npz\t''
safetensors\t''
json\t''
bin\t''
raw\t''
mtx\t''
csv\t''
tsv\t''
txt\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand normal" -l format -d 'How to print' -r -f -a "table\t''
json\t''
csv\t''
markdown\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand normal" -l print -d 'Print bare values: a metric such as cycles, a path such as output.counts, or several with commas' -r -f -a "cycles\t''
poplibs_cycles\t''
counted_cycles\t''
flops\t''
seconds\t''
tile_bytes\t''
tiles_used\t''
sync_cycles\t''
exchange_cycles\t''
compute_cycles\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand normal" -l plot -d 'Draw a sweep, the steps of a cost or the kernel\'s output' -r -F
complete -c ipucost -n "__fish_ipucost_using_subcommand normal" -l half -d 'The same as --type half'
complete -c ipucost -n "__fish_ipucost_using_subcommand normal" -l float -d 'The same as --type float'
complete -c ipucost -n "__fish_ipucost_using_subcommand normal" -l int -d 'The same as --type int'
complete -c ipucost -n "__fish_ipucost_using_subcommand normal" -l whole -d 'Cost the whole PopLibs call, with its sync and exchange, by our own model'
complete -c ipucost -n "__fish_ipucost_using_subcommand normal" -l explain -d 'Show where the cost comes from'
complete -c ipucost -n "__fish_ipucost_using_subcommand normal" -l estimate-only -d 'Do not run the kernel'
complete -c ipucost -n "__fish_ipucost_using_subcommand normal" -l run -d 'Run the kernel, even for large work or many requests'
complete -c ipucost -n "__fish_ipucost_using_subcommand normal" -l header -d 'The first row of a text file names its columns'
complete -c ipucost -n "__fish_ipucost_using_subcommand normal" -l no-header -d 'The first row of a text file is data'
complete -c ipucost -n "__fish_ipucost_using_subcommand normal" -l comments -d 'A line of a text file that starts with # is a comment, even if it looks like a row'
complete -c ipucost -n "__fish_ipucost_using_subcommand normal" -l no-comments -d 'A line of a text file that starts with # is a row'
complete -c ipucost -n "__fish_ipucost_using_subcommand normal" -l json -d 'The same as --format json'
complete -c ipucost -n "__fish_ipucost_using_subcommand normal" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c ipucost -n "__fish_ipucost_using_subcommand truncated-normal" -l mean -d 'The mean [default: 0]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand truncated-normal" -l std-dev -d 'The standard deviation [default: 1]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand truncated-normal" -l alpha -d 'Keep values within this many standard deviations [default: 2]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand truncated-normal" -l iterations -d 'Retries before a value is set to the mean [default: from alpha]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand truncated-normal" -l type -d 'Element type [default: float]' -r -f -a "half\t''
float\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand truncated-normal" -l elems -d 'Elements: a count such as 4096, 4Ki or 1.5M, or a shape such as 32x128' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand truncated-normal" -l seed -d 'The 64-bit seed [default: 0]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand truncated-normal" -l seed-modifier -d 'The 32-bit seed modifier [default: 0]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand truncated-normal" -l target -d 'The chip [default: mk2]' -r -f -a "mk1\t''
mk2\t''
bow\t''
c600\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand truncated-normal" -l tiles -d 'Lay the tensor over at most this many tiles [default: 1]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand truncated-normal" -l workers -d 'Override the workers on a tile' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand truncated-normal" -l data-path-width -d 'Override the data path\'s width' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand truncated-normal" -l clock -d 'Override the tile clock, such as 1.85G' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand truncated-normal" -l tile-memory -d 'Override the memory of a tile, such as 624Ki' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand truncated-normal" -l model -d 'Which model gives `cycles`: PopLibs\' estimator with its known faults corrected, that estimator as it is, or a count of the assembly [default: auto]' -r -f -a "auto\t''
poplibs\t''
counted\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand truncated-normal" -l budget -d 'Exit with 3 if a metric is above N, such as cycles=50k; may be repeated' -r -f -a "cycles\t''
poplibs_cycles\t''
counted_cycles\t''
flops\t''
seconds\t''
tile_bytes\t''
tiles_used\t''
sync_cycles\t''
exchange_cycles\t''
compute_cycles\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand truncated-normal" -l sweep -d 'Vary a flag: type=half,float or bins=2..64:2 or elems=1Ki..64Ki:x2; may be repeated' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand truncated-normal" -l maximize -d 'Find the largest value of a flag, such as batch, that keeps to --budget' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand truncated-normal" -l minimize -d 'Find the smallest value of a flag, such as tiles, that keeps to --budget' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand truncated-normal" -l threads -d 'The most threads for the kernel [default: one per core]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand truncated-normal" -l simd -d 'The instruction set for the kernel' -r -f -a "auto\t''
avx512\t''
avx2\t''
neon\t''
scalar\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand truncated-normal" -l output -d 'Write the kernel\'s values as .npy, .bin or .csv' -r -F
complete -c ipucost -n "__fish_ipucost_using_subcommand truncated-normal" -l compare -d 'Exit with 3 unless this file holds the kernel\'s values' -r -F
complete -c ipucost -n "__fish_ipucost_using_subcommand truncated-normal" -l compare-tensor -d 'Its tensor [default: that of --tensor]' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand truncated-normal" -l compare-column -d 'Its column [default: that of --column]' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand truncated-normal" -l rtol -d 'Relative tolerance of --compare [default: what rounding can explain]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand truncated-normal" -l atol -d 'Absolute tolerance of --compare [default: what rounding can explain]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand truncated-normal" -l tensor -d 'The tensor of a .safetensors or .npz file, or a pattern with * and ?' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand truncated-normal" -l column -d 'The column of a text file, by name or from 1' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand truncated-normal" -l decimal -d 'The decimal mark of a text file, where it could be either' -r -f -a "point\t''
comma\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand truncated-normal" -l input-format -d 'The file\'s format [default: by its extension; text for standard input]' -r -f -a "npy\t''
npz\t''
safetensors\t''
json\t''
bin\t''
raw\t''
mtx\t''
csv\t''
tsv\t''
txt\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand truncated-normal" -l format -d 'How to print' -r -f -a "table\t''
json\t''
csv\t''
markdown\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand truncated-normal" -l print -d 'Print bare values: a metric such as cycles, a path such as output.counts, or several with commas' -r -f -a "cycles\t''
poplibs_cycles\t''
counted_cycles\t''
flops\t''
seconds\t''
tile_bytes\t''
tiles_used\t''
sync_cycles\t''
exchange_cycles\t''
compute_cycles\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand truncated-normal" -l plot -d 'Draw a sweep, the steps of a cost or the kernel\'s output' -r -F
complete -c ipucost -n "__fish_ipucost_using_subcommand truncated-normal" -l half -d 'The same as --type half'
complete -c ipucost -n "__fish_ipucost_using_subcommand truncated-normal" -l float -d 'The same as --type float'
complete -c ipucost -n "__fish_ipucost_using_subcommand truncated-normal" -l int -d 'The same as --type int'
complete -c ipucost -n "__fish_ipucost_using_subcommand truncated-normal" -l whole -d 'Cost the whole PopLibs call, with its sync and exchange, by our own model'
complete -c ipucost -n "__fish_ipucost_using_subcommand truncated-normal" -l explain -d 'Show where the cost comes from'
complete -c ipucost -n "__fish_ipucost_using_subcommand truncated-normal" -l estimate-only -d 'Do not run the kernel'
complete -c ipucost -n "__fish_ipucost_using_subcommand truncated-normal" -l run -d 'Run the kernel, even for large work or many requests'
complete -c ipucost -n "__fish_ipucost_using_subcommand truncated-normal" -l header -d 'The first row of a text file names its columns'
complete -c ipucost -n "__fish_ipucost_using_subcommand truncated-normal" -l no-header -d 'The first row of a text file is data'
complete -c ipucost -n "__fish_ipucost_using_subcommand truncated-normal" -l comments -d 'A line of a text file that starts with # is a comment, even if it looks like a row'
complete -c ipucost -n "__fish_ipucost_using_subcommand truncated-normal" -l no-comments -d 'A line of a text file that starts with # is a row'
complete -c ipucost -n "__fish_ipucost_using_subcommand truncated-normal" -l json -d 'The same as --format json'
complete -c ipucost -n "__fish_ipucost_using_subcommand truncated-normal" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c ipucost -n "__fish_ipucost_using_subcommand dropout" -l keep-prob -d 'The chance that an element is kept [default: 0.5]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand dropout" -l scale -d 'Multiplies the elements that are kept [default: 1 / keep-prob]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand dropout" -l type -d 'Element type [default: the file\'s own, or else float]' -r -f -a "half\t''
float\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand dropout" -l elems -d 'Elements: a count such as 4096, 4Ki or 1.5M, or a shape such as 32x128' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand dropout" -l input -d 'Read .npy, .npz, .safetensors, .bin, .mtx, .csv, .tsv or .txt, perhaps .gz; - is standard input' -r -F
complete -c ipucost -n "__fish_ipucost_using_subcommand dropout" -l tensor -d 'The tensor of a .safetensors or .npz file, or a pattern with * and ?' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand dropout" -l column -d 'The column of a text file, by name or from 1' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand dropout" -l decimal -d 'The decimal mark of a text file, where it could be either' -r -f -a "point\t''
comma\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand dropout" -l input-format -d 'The file\'s format [default: by its extension; text for standard input]' -r -f -a "npy\t''
npz\t''
safetensors\t''
json\t''
bin\t''
raw\t''
mtx\t''
csv\t''
tsv\t''
txt\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand dropout" -l seed -d 'The 64-bit seed [default: 0]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand dropout" -l seed-modifier -d 'The 32-bit seed modifier [default: 0]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand dropout" -l target -d 'The chip [default: mk2]' -r -f -a "mk1\t''
mk2\t''
bow\t''
c600\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand dropout" -l tiles -d 'Lay the tensor over at most this many tiles [default: 1]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand dropout" -l workers -d 'Override the workers on a tile' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand dropout" -l data-path-width -d 'Override the data path\'s width' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand dropout" -l clock -d 'Override the tile clock, such as 1.85G' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand dropout" -l tile-memory -d 'Override the memory of a tile, such as 624Ki' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand dropout" -l model -d 'Which model gives `cycles`: PopLibs\' estimator with its known faults corrected, that estimator as it is, or a count of the assembly [default: auto]' -r -f -a "auto\t''
poplibs\t''
counted\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand dropout" -l budget -d 'Exit with 3 if a metric is above N, such as cycles=50k; may be repeated' -r -f -a "cycles\t''
poplibs_cycles\t''
counted_cycles\t''
flops\t''
seconds\t''
tile_bytes\t''
tiles_used\t''
sync_cycles\t''
exchange_cycles\t''
compute_cycles\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand dropout" -l sweep -d 'Vary a flag: type=half,float or bins=2..64:2 or elems=1Ki..64Ki:x2; may be repeated' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand dropout" -l maximize -d 'Find the largest value of a flag, such as batch, that keeps to --budget' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand dropout" -l minimize -d 'Find the smallest value of a flag, such as tiles, that keeps to --budget' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand dropout" -l threads -d 'The most threads for the kernel [default: one per core]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand dropout" -l simd -d 'The instruction set for the kernel' -r -f -a "auto\t''
avx512\t''
avx2\t''
neon\t''
scalar\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand dropout" -l output -d 'Write the kernel\'s values as .npy, .bin or .csv' -r -F
complete -c ipucost -n "__fish_ipucost_using_subcommand dropout" -l compare -d 'Exit with 3 unless this file holds the kernel\'s values' -r -F
complete -c ipucost -n "__fish_ipucost_using_subcommand dropout" -l compare-tensor -d 'Its tensor [default: that of --tensor]' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand dropout" -l compare-column -d 'Its column [default: that of --column]' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand dropout" -l rtol -d 'Relative tolerance of --compare [default: what rounding can explain]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand dropout" -l atol -d 'Absolute tolerance of --compare [default: what rounding can explain]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand dropout" -l format -d 'How to print' -r -f -a "table\t''
json\t''
csv\t''
markdown\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand dropout" -l print -d 'Print bare values: a metric such as cycles, a path such as output.counts, or several with commas' -r -f -a "cycles\t''
poplibs_cycles\t''
counted_cycles\t''
flops\t''
seconds\t''
tile_bytes\t''
tiles_used\t''
sync_cycles\t''
exchange_cycles\t''
compute_cycles\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand dropout" -l plot -d 'Draw a sweep, the steps of a cost or the kernel\'s output' -r -F
complete -c ipucost -n "__fish_ipucost_using_subcommand dropout" -l half -d 'The same as --type half'
complete -c ipucost -n "__fish_ipucost_using_subcommand dropout" -l float -d 'The same as --type float'
complete -c ipucost -n "__fish_ipucost_using_subcommand dropout" -l int -d 'The same as --type int'
complete -c ipucost -n "__fish_ipucost_using_subcommand dropout" -l header -d 'The first row of a text file names its columns'
complete -c ipucost -n "__fish_ipucost_using_subcommand dropout" -l no-header -d 'The first row of a text file is data'
complete -c ipucost -n "__fish_ipucost_using_subcommand dropout" -l comments -d 'A line of a text file that starts with # is a comment, even if it looks like a row'
complete -c ipucost -n "__fish_ipucost_using_subcommand dropout" -l no-comments -d 'A line of a text file that starts with # is a row'
complete -c ipucost -n "__fish_ipucost_using_subcommand dropout" -l whole -d 'Cost the whole PopLibs call, with its sync and exchange, by our own model'
complete -c ipucost -n "__fish_ipucost_using_subcommand dropout" -l explain -d 'Show where the cost comes from'
complete -c ipucost -n "__fish_ipucost_using_subcommand dropout" -l estimate-only -d 'Do not run the kernel'
complete -c ipucost -n "__fish_ipucost_using_subcommand dropout" -l run -d 'Run the kernel, even for large work or many requests'
complete -c ipucost -n "__fish_ipucost_using_subcommand dropout" -l json -d 'The same as --format json'
complete -c ipucost -n "__fish_ipucost_using_subcommand dropout" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c ipucost -n "__fish_ipucost_using_subcommand set-seed" -l seed -d 'The 64-bit seed [default: 0]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand set-seed" -l seed-modifier -d 'The 32-bit seed modifier [default: 0]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand set-seed" -l target -d 'The chip [default: mk2]' -r -f -a "mk1\t''
mk2\t''
bow\t''
c600\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand set-seed" -l tiles -d 'Lay the tensor over at most this many tiles [default: 1]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand set-seed" -l workers -d 'Override the workers on a tile' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand set-seed" -l data-path-width -d 'Override the data path\'s width' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand set-seed" -l clock -d 'Override the tile clock, such as 1.85G' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand set-seed" -l tile-memory -d 'Override the memory of a tile, such as 624Ki' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand set-seed" -l model -d 'Which model gives `cycles`: PopLibs\' estimator with its known faults corrected, that estimator as it is, or a count of the assembly [default: auto]' -r -f -a "auto\t''
poplibs\t''
counted\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand set-seed" -l budget -d 'Exit with 3 if a metric is above N, such as cycles=50k; may be repeated' -r -f -a "cycles\t''
poplibs_cycles\t''
counted_cycles\t''
flops\t''
seconds\t''
tile_bytes\t''
tiles_used\t''
sync_cycles\t''
exchange_cycles\t''
compute_cycles\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand set-seed" -l sweep -d 'Vary a flag: type=half,float or bins=2..64:2 or elems=1Ki..64Ki:x2; may be repeated' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand set-seed" -l maximize -d 'Find the largest value of a flag, such as batch, that keeps to --budget' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand set-seed" -l minimize -d 'Find the smallest value of a flag, such as tiles, that keeps to --budget' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand set-seed" -l threads -d 'The most threads for the kernel [default: one per core]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand set-seed" -l simd -d 'The instruction set for the kernel' -r -f -a "auto\t''
avx512\t''
avx2\t''
neon\t''
scalar\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand set-seed" -l format -d 'How to print' -r -f -a "table\t''
json\t''
csv\t''
markdown\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand set-seed" -l print -d 'Print bare values: a metric such as cycles, a path such as output.counts, or several with commas' -r -f -a "cycles\t''
poplibs_cycles\t''
counted_cycles\t''
flops\t''
seconds\t''
tile_bytes\t''
tiles_used\t''
sync_cycles\t''
exchange_cycles\t''
compute_cycles\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand set-seed" -l plot -d 'Draw a sweep, the steps of a cost or the kernel\'s output' -r -F
complete -c ipucost -n "__fish_ipucost_using_subcommand set-seed" -l whole -d 'Cost the whole PopLibs call, with its sync and exchange, by our own model'
complete -c ipucost -n "__fish_ipucost_using_subcommand set-seed" -l explain -d 'Show where the cost comes from'
complete -c ipucost -n "__fish_ipucost_using_subcommand set-seed" -l estimate-only -d 'Do not run the kernel'
complete -c ipucost -n "__fish_ipucost_using_subcommand set-seed" -l run -d 'Run the kernel, even for large work or many requests'
complete -c ipucost -n "__fish_ipucost_using_subcommand set-seed" -l json -d 'The same as --format json'
complete -c ipucost -n "__fish_ipucost_using_subcommand set-seed" -s h -l help -d 'Print help'
complete -c ipucost -n "__fish_ipucost_using_subcommand matmul" -l m -d 'Rows of the left matrix' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand matmul" -l k -d 'Its columns, and the rows of the right matrix' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand matmul" -l n -d 'Columns of the right matrix' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand matmul" -l groups -d 'Independent products [default: 1]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand matmul" -l type -d 'Element type [default: the file\'s own, or else float]' -r -f -a "half\t''
float\t''
quarter\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand matmul" -l partials -d 'The type that sums are kept in [default: float]' -r -f -a "half\t''
float\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand matmul" -l memory-proportion -d 'The share of a tile\'s memory for temporary data, such as 0.25 or 25%; 0 is no limit [default: 0.6]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand matmul" -l input -d 'Read .npy, .npz, .safetensors, .bin, .mtx, .csv, .tsv or .txt, perhaps .gz; - is standard input' -r -F
complete -c ipucost -n "__fish_ipucost_using_subcommand matmul" -l tensor -d 'The tensor of a .safetensors or .npz file, or a pattern with * and ?' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand matmul" -l column -d 'The column of a text file, by name or from 1' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand matmul" -l decimal -d 'The decimal mark of a text file, where it could be either' -r -f -a "point\t''
comma\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand matmul" -l input-format -d 'The file\'s format [default: by its extension; text for standard input]' -r -f -a "npy\t''
npz\t''
safetensors\t''
json\t''
bin\t''
raw\t''
mtx\t''
csv\t''
tsv\t''
txt\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand matmul" -l seed -d 'The 64-bit seed [default: 0]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand matmul" -l input2 -d 'The file of the second operand' -r -F
complete -c ipucost -n "__fish_ipucost_using_subcommand matmul" -l tensor2 -d 'Its tensor [default: that of --tensor]' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand matmul" -l column2 -d 'Its column [default: that of --column]' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand matmul" -l split -d 'Tiles along each side' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand matmul" -l serial -d 'Steps in time along each side' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand matmul" -l swap -d 'Whether the left matrix is held while the right one streams past' -r -f -a "true\t''
false\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand matmul" -l method -d 'The family of vertex' -r -f -a "amp\t''
slic\t''
hmac\t''
vmac\t''
outer-product\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand matmul" -l grain -d 'What the vertex takes at once along each side' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand matmul" -l combine -d 'Groups merged into one' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand matmul" -l target -d 'The chip [default: mk2]' -r -f -a "mk1\t''
mk2\t''
bow\t''
c600\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand matmul" -l tiles -d 'Tiles that share the work [default: all]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand matmul" -l clock -d 'Override the tile clock, such as 1.85G' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand matmul" -l tile-memory -d 'Override the memory of a tile, such as 624Ki' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand matmul" -l budget -d 'Exit with 3 if a metric is above N, such as cycles=50k; may be repeated' -r -f -a "cycles\t''
temp_bytes\t''
flops\t''
seconds\t''
tiles_used\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand matmul" -l sweep -d 'Vary a flag: type=half,float or bins=2..64:2 or elems=1Ki..64Ki:x2; may be repeated' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand matmul" -l maximize -d 'Find the largest value of a flag, such as batch, that keeps to --budget' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand matmul" -l minimize -d 'Find the smallest value of a flag, such as tiles, that keeps to --budget' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand matmul" -l threads -d 'The most threads for the kernel [default: one per core]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand matmul" -l simd -d 'The instruction set for the kernel' -r -f -a "auto\t''
avx512\t''
avx2\t''
neon\t''
scalar\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand matmul" -l output -d 'Write the kernel\'s values as .npy, .bin or .csv' -r -F
complete -c ipucost -n "__fish_ipucost_using_subcommand matmul" -l compare -d 'Exit with 3 unless this file holds the kernel\'s values' -r -F
complete -c ipucost -n "__fish_ipucost_using_subcommand matmul" -l compare-tensor -d 'Its tensor [default: that of --tensor]' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand matmul" -l compare-column -d 'Its column [default: that of --column]' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand matmul" -l rtol -d 'Relative tolerance of --compare [default: what rounding can explain]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand matmul" -l atol -d 'Absolute tolerance of --compare [default: what rounding can explain]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand matmul" -l format -d 'How to print' -r -f -a "table\t''
json\t''
csv\t''
markdown\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand matmul" -l print -d 'Print bare values: a metric such as cycles, a path such as output.counts, or several with commas' -r -f -a "cycles\t''
temp_bytes\t''
flops\t''
seconds\t''
tiles_used\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand matmul" -l plot -d 'Draw a sweep, the steps of a cost or the kernel\'s output' -r -F
complete -c ipucost -n "__fish_ipucost_using_subcommand matmul" -l half -d 'The same as --type half'
complete -c ipucost -n "__fish_ipucost_using_subcommand matmul" -l float -d 'The same as --type float'
complete -c ipucost -n "__fish_ipucost_using_subcommand matmul" -l int -d 'The same as --type int'
complete -c ipucost -n "__fish_ipucost_using_subcommand matmul" -l header -d 'The first row of a text file names its columns'
complete -c ipucost -n "__fish_ipucost_using_subcommand matmul" -l no-header -d 'The first row of a text file is data'
complete -c ipucost -n "__fish_ipucost_using_subcommand matmul" -l comments -d 'A line of a text file that starts with # is a comment, even if it looks like a row'
complete -c ipucost -n "__fish_ipucost_using_subcommand matmul" -l no-comments -d 'A line of a text file that starts with # is a row'
complete -c ipucost -n "__fish_ipucost_using_subcommand matmul" -l transpose2 -d 'Its file holds it as n x k, which is how a Linear layer stores its weights'
complete -c ipucost -n "__fish_ipucost_using_subcommand matmul" -l explain -d 'Show where the cost comes from'
complete -c ipucost -n "__fish_ipucost_using_subcommand matmul" -l estimate-only -d 'Do not run the kernel'
complete -c ipucost -n "__fish_ipucost_using_subcommand matmul" -l run -d 'Run the kernel, even for large work or many requests'
complete -c ipucost -n "__fish_ipucost_using_subcommand matmul" -l json -d 'The same as --format json'
complete -c ipucost -n "__fish_ipucost_using_subcommand matmul" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c ipucost -n "__fish_ipucost_using_subcommand conv" -l batch -d 'Images at once [default: 1]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand conv" -l in-channels -d 'Channels of the input, over all groups' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand conv" -l out-channels -d 'Channels of the output, over all groups' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand conv" -l groups -d 'Groups of channels; as many as the channels is depthwise [default: 1]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand conv" -l size -d 'The input\'s height and width; one number is a single row' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand conv" -l kernel -d 'The kernel\'s size' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand conv" -l stride -d 'The step between outputs [default: 1]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand conv" -l dilation -d 'The step between the kernel\'s positions [default: 1]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand conv" -l padding -d 'Zeros at both ends of each axis; or TOP,LEFT,BOTTOM,RIGHT, and for a single row BEFORE,AFTER; or same, or valid [default: 0]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand conv" -l output-padding -d 'More outputs at the end of each axis of a transposed convolution [default: 0]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand conv" -l pass -d 'Which pass of the layer; forward is that of training [default: inference]' -r -f -a "inference\t''
forward\t''
backward\t''
weight-update\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand conv" -l type -d 'Element type [default: the file\'s own, or else float]' -r -f -a "half\t''
float\t''
quarter\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand conv" -l partials -d 'The type that sums are kept in [default: float]' -r -f -a "half\t''
float\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand conv" -l memory-proportion -d 'The share of a tile\'s memory for temporary data, such as 0.25 or 25%; 0 is no limit [default: 0.6]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand conv" -l input -d 'Read .npy, .npz, .safetensors, .bin, .mtx, .csv, .tsv or .txt, perhaps .gz; - is standard input' -r -F
complete -c ipucost -n "__fish_ipucost_using_subcommand conv" -l tensor -d 'The tensor of a .safetensors or .npz file, or a pattern with * and ?' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand conv" -l column -d 'The column of a text file, by name or from 1' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand conv" -l decimal -d 'The decimal mark of a text file, where it could be either' -r -f -a "point\t''
comma\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand conv" -l input-format -d 'The file\'s format [default: by its extension; text for standard input]' -r -f -a "npy\t''
npz\t''
safetensors\t''
json\t''
bin\t''
raw\t''
mtx\t''
csv\t''
tsv\t''
txt\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand conv" -l seed -d 'The 64-bit seed [default: 0]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand conv" -l input2 -d 'The file of the second operand' -r -F
complete -c ipucost -n "__fish_ipucost_using_subcommand conv" -l tensor2 -d 'Its tensor [default: that of --tensor]' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand conv" -l column2 -d 'Its column [default: that of --column]' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand conv" -l input3 -d 'The file of the third operand' -r -F
complete -c ipucost -n "__fish_ipucost_using_subcommand conv" -l tensor3 -d 'Its tensor [default: that of --tensor]' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand conv" -l column3 -d 'Its column [default: that of --column]' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand conv" -l split -d 'Tiles along each side' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand conv" -l serial -d 'Steps in time along each side' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand conv" -l swap -d 'Whether the activations are held while the weights stream past' -r -f -a "true\t''
false\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand conv" -l expand -d 'The axes whose kernel is written out, as im2col does' -r -f -a "none\t''
rows\t''
cols\t''
both\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand conv" -l fold -d 'The axes whose positions are turned into channels' -r -f -a "none\t''
rows\t''
cols\t''
both\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand conv" -l method -d 'The family of vertex' -r -f -a "amp\t''
slic\t''
hmac\t''
vmac\t''
outer-product\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand conv" -l grain -d 'What the vertex takes at once along each side' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand conv" -l combine -d 'Groups merged into one' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand conv" -l target -d 'The chip [default: mk2]' -r -f -a "mk1\t''
mk2\t''
bow\t''
c600\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand conv" -l tiles -d 'Tiles that share the work [default: all]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand conv" -l clock -d 'Override the tile clock, such as 1.85G' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand conv" -l tile-memory -d 'Override the memory of a tile, such as 624Ki' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand conv" -l budget -d 'Exit with 3 if a metric is above N, such as cycles=50k; may be repeated' -r -f -a "cycles\t''
temp_bytes\t''
flops\t''
seconds\t''
tiles_used\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand conv" -l sweep -d 'Vary a flag: type=half,float or bins=2..64:2 or elems=1Ki..64Ki:x2; may be repeated' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand conv" -l maximize -d 'Find the largest value of a flag, such as batch, that keeps to --budget' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand conv" -l minimize -d 'Find the smallest value of a flag, such as tiles, that keeps to --budget' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand conv" -l threads -d 'The most threads for the kernel [default: one per core]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand conv" -l simd -d 'The instruction set for the kernel' -r -f -a "auto\t''
avx512\t''
avx2\t''
neon\t''
scalar\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand conv" -l output -d 'Write the kernel\'s values as .npy, .bin or .csv' -r -F
complete -c ipucost -n "__fish_ipucost_using_subcommand conv" -l compare -d 'Exit with 3 unless this file holds the kernel\'s values' -r -F
complete -c ipucost -n "__fish_ipucost_using_subcommand conv" -l compare-tensor -d 'Its tensor [default: that of --tensor]' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand conv" -l compare-column -d 'Its column [default: that of --column]' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand conv" -l rtol -d 'Relative tolerance of --compare [default: what rounding can explain]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand conv" -l atol -d 'Absolute tolerance of --compare [default: what rounding can explain]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand conv" -l format -d 'How to print' -r -f -a "table\t''
json\t''
csv\t''
markdown\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand conv" -l print -d 'Print bare values: a metric such as cycles, a path such as output.counts, or several with commas' -r -f -a "cycles\t''
temp_bytes\t''
flops\t''
seconds\t''
tiles_used\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand conv" -l plot -d 'Draw a sweep, the steps of a cost or the kernel\'s output' -r -F
complete -c ipucost -n "__fish_ipucost_using_subcommand conv" -l transposed -d 'As PyTorch\'s ConvTranspose'
complete -c ipucost -n "__fish_ipucost_using_subcommand conv" -l half -d 'The same as --type half'
complete -c ipucost -n "__fish_ipucost_using_subcommand conv" -l float -d 'The same as --type float'
complete -c ipucost -n "__fish_ipucost_using_subcommand conv" -l int -d 'The same as --type int'
complete -c ipucost -n "__fish_ipucost_using_subcommand conv" -l header -d 'The first row of a text file names its columns'
complete -c ipucost -n "__fish_ipucost_using_subcommand conv" -l no-header -d 'The first row of a text file is data'
complete -c ipucost -n "__fish_ipucost_using_subcommand conv" -l comments -d 'A line of a text file that starts with # is a comment, even if it looks like a row'
complete -c ipucost -n "__fish_ipucost_using_subcommand conv" -l no-comments -d 'A line of a text file that starts with # is a row'
complete -c ipucost -n "__fish_ipucost_using_subcommand conv" -l explain -d 'Show where the cost comes from'
complete -c ipucost -n "__fish_ipucost_using_subcommand conv" -l estimate-only -d 'Do not run the kernel'
complete -c ipucost -n "__fish_ipucost_using_subcommand conv" -l run -d 'Run the kernel, even for large work or many requests'
complete -c ipucost -n "__fish_ipucost_using_subcommand conv" -l json -d 'The same as --format json'
complete -c ipucost -n "__fish_ipucost_using_subcommand conv" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c ipucost -n "__fish_ipucost_using_subcommand pool" -l batch -d 'Images at once [default: 1]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand pool" -l channels -d 'Channels, each of which is pooled by itself' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand pool" -l size -d 'The input\'s height and width; one number is a single row' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand pool" -l kernel -d 'The window\'s size [default: --size]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand pool" -l stride -d 'The step between outputs [default: --kernel]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand pool" -l padding -d 'Zeros at both ends of each axis; or TOP,LEFT,BOTTOM,RIGHT, and for a single row BEFORE,AFTER; or same, or valid [default: 0]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand pool" -l type -d 'Element type [default: the file\'s own, or else float]' -r -f -a "half\t''
float\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand pool" -l input -d 'Read .npy, .npz, .safetensors, .bin, .mtx, .csv, .tsv or .txt, perhaps .gz; - is standard input' -r -F
complete -c ipucost -n "__fish_ipucost_using_subcommand pool" -l tensor -d 'The tensor of a .safetensors or .npz file, or a pattern with * and ?' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand pool" -l column -d 'The column of a text file, by name or from 1' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand pool" -l decimal -d 'The decimal mark of a text file, where it could be either' -r -f -a "point\t''
comma\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand pool" -l input-format -d 'The file\'s format [default: by its extension; text for standard input]' -r -f -a "npy\t''
npz\t''
safetensors\t''
json\t''
bin\t''
raw\t''
mtx\t''
csv\t''
tsv\t''
txt\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand pool" -l seed -d 'The 64-bit seed [default: 0]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand pool" -l target -d 'The chip [default: mk2]' -r -f -a "mk1\t''
mk2\t''
bow\t''
c600\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand pool" -l tiles -d 'Tiles that share the work [default: all]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand pool" -l clock -d 'Override the tile clock, such as 1.85G' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand pool" -l tile-memory -d 'Override the memory of a tile, such as 624Ki' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand pool" -l model -d 'Which model gives `cycles`: PopLibs\' estimator with its known faults corrected, that estimator as it is, or a count of the assembly [default: auto]' -r -f -a "auto\t''
poplibs\t''
counted\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand pool" -l budget -d 'Exit with 3 if a metric is above N, such as cycles=50k; may be repeated' -r -f -a "cycles\t''
seconds\t''
flops\t''
tiles_used\t''
tile_bytes\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand pool" -l sweep -d 'Vary a flag: type=half,float or bins=2..64:2 or elems=1Ki..64Ki:x2; may be repeated' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand pool" -l maximize -d 'Find the largest value of a flag, such as batch, that keeps to --budget' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand pool" -l minimize -d 'Find the smallest value of a flag, such as tiles, that keeps to --budget' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand pool" -l threads -d 'The most threads for the kernel [default: one per core]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand pool" -l simd -d 'The instruction set for the kernel' -r -f -a "auto\t''
avx512\t''
avx2\t''
neon\t''
scalar\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand pool" -l output -d 'Write the kernel\'s values as .npy, .bin or .csv' -r -F
complete -c ipucost -n "__fish_ipucost_using_subcommand pool" -l compare -d 'Exit with 3 unless this file holds the kernel\'s values' -r -F
complete -c ipucost -n "__fish_ipucost_using_subcommand pool" -l compare-tensor -d 'Its tensor [default: that of --tensor]' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand pool" -l compare-column -d 'Its column [default: that of --column]' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand pool" -l rtol -d 'Relative tolerance of --compare [default: what rounding can explain]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand pool" -l atol -d 'Absolute tolerance of --compare [default: what rounding can explain]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand pool" -l format -d 'How to print' -r -f -a "table\t''
json\t''
csv\t''
markdown\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand pool" -l print -d 'Print bare values: a metric such as cycles, a path such as output.counts, or several with commas' -r -f -a "cycles\t''
seconds\t''
flops\t''
tiles_used\t''
tile_bytes\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand pool" -l plot -d 'Draw a sweep, the steps of a cost or the kernel\'s output' -r -F
complete -c ipucost -n "__fish_ipucost_using_subcommand pool" -l gradient -d 'The backward pass'
complete -c ipucost -n "__fish_ipucost_using_subcommand pool" -l half -d 'The same as --type half'
complete -c ipucost -n "__fish_ipucost_using_subcommand pool" -l float -d 'The same as --type float'
complete -c ipucost -n "__fish_ipucost_using_subcommand pool" -l int -d 'The same as --type int'
complete -c ipucost -n "__fish_ipucost_using_subcommand pool" -l header -d 'The first row of a text file names its columns'
complete -c ipucost -n "__fish_ipucost_using_subcommand pool" -l no-header -d 'The first row of a text file is data'
complete -c ipucost -n "__fish_ipucost_using_subcommand pool" -l comments -d 'A line of a text file that starts with # is a comment, even if it looks like a row'
complete -c ipucost -n "__fish_ipucost_using_subcommand pool" -l no-comments -d 'A line of a text file that starts with # is a row'
complete -c ipucost -n "__fish_ipucost_using_subcommand pool" -l explain -d 'Show where the cost comes from'
complete -c ipucost -n "__fish_ipucost_using_subcommand pool" -l estimate-only -d 'Do not run the kernel'
complete -c ipucost -n "__fish_ipucost_using_subcommand pool" -l run -d 'Run the kernel, even for large work or many requests'
complete -c ipucost -n "__fish_ipucost_using_subcommand pool" -l json -d 'The same as --format json'
complete -c ipucost -n "__fish_ipucost_using_subcommand pool" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c ipucost -n "__fish_ipucost_using_subcommand sparse-fc" -l in-channels -d 'Input channels per group' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand sparse-fc" -l out-channels -d 'Output channels per group' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand sparse-fc" -l batch -d 'The batch size [default: 1]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand sparse-fc" -l groups -d 'Groups [default: 1]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand sparse-fc" -l block -d 'The block of weights, out by in; one number is a square, and 1x1 is element sparsity [default: 1x1]' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand sparse-fc" -l pass -d 'Training adds the two gradients [default: inference]' -r -f -a "inference\t''
training\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand sparse-fc" -l nz-ratio -d 'The share of weights that are not zero, such as 0.1 or 1/64' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand sparse-fc" -l nonzeros -d 'The number of weights that are not zero' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand sparse-fc" -l partials -d 'The type that sums are kept in [default: float]' -r -f -a "half\t''
float\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand sparse-fc" -l memory-proportion -d 'The share of a tile\'s memory for temporary data, such as 0.25 or 25%; 0 is no limit [default: 0.6]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand sparse-fc" -l split -d 'The parts that each side is cut into [default: searched]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand sparse-fc" -l dense-partials -d 'With --break-even: the dense layer\'s partials [default: --partials if it is given, or else --type]' -r -f -a "half\t''
float\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand sparse-fc" -l type -d 'Element type [default: the file\'s own, or else float]' -r -f -a "half\t''
float\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand sparse-fc" -l input -d 'Read .npy, .npz, .safetensors, .bin, .mtx, .csv, .tsv or .txt, perhaps .gz; - is standard input' -r -F
complete -c ipucost -n "__fish_ipucost_using_subcommand sparse-fc" -l tensor -d 'The tensor of a .safetensors or .npz file, or a pattern with * and ?' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand sparse-fc" -l column -d 'The column of a text file, by name or from 1' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand sparse-fc" -l decimal -d 'The decimal mark of a text file, where it could be either' -r -f -a "point\t''
comma\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand sparse-fc" -l input-format -d 'The file\'s format [default: by its extension; text for standard input]' -r -f -a "npy\t''
npz\t''
safetensors\t''
json\t''
bin\t''
raw\t''
mtx\t''
csv\t''
tsv\t''
txt\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand sparse-fc" -l target -d 'The chip [default: mk2]' -r -f -a "mk1\t''
mk2\t''
bow\t''
c600\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand sparse-fc" -l tiles -d 'Tiles that share the work [default: all]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand sparse-fc" -l clock -d 'Override the tile clock, such as 1.85G' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand sparse-fc" -l budget -d 'Exit with 3 if a metric is above N, such as cycles=50k; may be repeated' -r -f -a "nonzeros\t''
nz_ratio\t''
flops\t''
dense_flops\t''
weight_bytes\t''
dense_weight_bytes\t''
floor_cycles\t''
dense_floor_cycles\t''
cycles\t''
seconds\t''
temp_bytes\t''
tiles_used\t''
stored_bytes\t''
dense_cycles\t''
speedup\t''
break_even_ratio\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand sparse-fc" -l sweep -d 'Vary a flag: type=half,float or bins=2..64:2 or elems=1Ki..64Ki:x2; may be repeated' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand sparse-fc" -l maximize -d 'Find the largest value of a flag, such as batch, that keeps to --budget' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand sparse-fc" -l minimize -d 'Find the smallest value of a flag, such as tiles, that keeps to --budget' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand sparse-fc" -l threads -d 'The most threads for the kernel [default: one per core]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand sparse-fc" -l simd -d 'The instruction set for the kernel' -r -f -a "auto\t''
avx512\t''
avx2\t''
neon\t''
scalar\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand sparse-fc" -l format -d 'How to print' -r -f -a "table\t''
json\t''
csv\t''
markdown\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand sparse-fc" -l print -d 'Print bare values: a metric such as cycles, a path such as output.counts, or several with commas' -r -f -a "nonzeros\t''
nz_ratio\t''
flops\t''
dense_flops\t''
weight_bytes\t''
dense_weight_bytes\t''
floor_cycles\t''
dense_floor_cycles\t''
cycles\t''
seconds\t''
temp_bytes\t''
tiles_used\t''
stored_bytes\t''
dense_cycles\t''
speedup\t''
break_even_ratio\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand sparse-fc" -l plot -d 'Draw a sweep, the steps of a cost or the kernel\'s output' -r -F
complete -c ipucost -n "__fish_ipucost_using_subcommand sparse-fc" -l break-even -d 'Compare with the dense layer, and find the density at which they cost the same'
complete -c ipucost -n "__fish_ipucost_using_subcommand sparse-fc" -l half -d 'The same as --type half'
complete -c ipucost -n "__fish_ipucost_using_subcommand sparse-fc" -l float -d 'The same as --type float'
complete -c ipucost -n "__fish_ipucost_using_subcommand sparse-fc" -l int -d 'The same as --type int'
complete -c ipucost -n "__fish_ipucost_using_subcommand sparse-fc" -l header -d 'The first row of a text file names its columns'
complete -c ipucost -n "__fish_ipucost_using_subcommand sparse-fc" -l no-header -d 'The first row of a text file is data'
complete -c ipucost -n "__fish_ipucost_using_subcommand sparse-fc" -l comments -d 'A line of a text file that starts with # is a comment, even if it looks like a row'
complete -c ipucost -n "__fish_ipucost_using_subcommand sparse-fc" -l no-comments -d 'A line of a text file that starts with # is a row'
complete -c ipucost -n "__fish_ipucost_using_subcommand sparse-fc" -l explain -d 'Show where the cost comes from'
complete -c ipucost -n "__fish_ipucost_using_subcommand sparse-fc" -l estimate-only -d 'Do not run the kernel'
complete -c ipucost -n "__fish_ipucost_using_subcommand sparse-fc" -l run -d 'Run the kernel, even for large work or many requests'
complete -c ipucost -n "__fish_ipucost_using_subcommand sparse-fc" -l json -d 'The same as --format json'
complete -c ipucost -n "__fish_ipucost_using_subcommand sparse-fc" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c ipucost -n "__fish_ipucost_using_subcommand softmax" -l rows -d 'Rows, each of which is normalised by itself' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand softmax" -l cols -d 'Values in a row' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand softmax" -l elems -d 'A shape whose last size is a row, in place of --rows and --cols' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand softmax" -l input -d 'Read .npy, .npz, .safetensors, .bin, .mtx, .csv, .tsv or .txt, perhaps .gz; - is standard input' -r -F
complete -c ipucost -n "__fish_ipucost_using_subcommand softmax" -l tensor -d 'The tensor of a .safetensors or .npz file, or a pattern with * and ?' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand softmax" -l column -d 'The column of a text file, by name or from 1' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand softmax" -l decimal -d 'The decimal mark of a text file, where it could be either' -r -f -a "point\t''
comma\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand softmax" -l input-format -d 'The file\'s format [default: by its extension; text for standard input]' -r -f -a "npy\t''
npz\t''
safetensors\t''
json\t''
bin\t''
raw\t''
mtx\t''
csv\t''
tsv\t''
txt\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand softmax" -l seed -d 'The 64-bit seed [default: 0]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand softmax" -l input2 -d 'The file of the second operand' -r -F
complete -c ipucost -n "__fish_ipucost_using_subcommand softmax" -l tensor2 -d 'Its tensor [default: that of --tensor]' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand softmax" -l column2 -d 'Its column [default: that of --column]' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand softmax" -l type -d 'Element type [default: the file\'s own, or else float]' -r -f -a "half\t''
float\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand softmax" -l target -d 'The chip [default: mk2]' -r -f -a "mk1\t''
mk2\t''
bow\t''
c600\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand softmax" -l tiles -d 'Tiles that share the work [default: all]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand softmax" -l clock -d 'Override the tile clock, such as 1.85G' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand softmax" -l tile-memory -d 'Override the memory of a tile, such as 624Ki' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand softmax" -l model -d 'Which model gives `cycles`: PopLibs\' estimator with its known faults corrected, that estimator as it is, or a count of the assembly [default: auto]' -r -f -a "auto\t''
poplibs\t''
counted\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand softmax" -l budget -d 'Exit with 3 if a metric is above N, such as cycles=50k; may be repeated' -r -f -a "cycles\t''
seconds\t''
flops\t''
tiles_used\t''
tile_bytes\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand softmax" -l sweep -d 'Vary a flag: type=half,float or bins=2..64:2 or elems=1Ki..64Ki:x2; may be repeated' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand softmax" -l maximize -d 'Find the largest value of a flag, such as batch, that keeps to --budget' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand softmax" -l minimize -d 'Find the smallest value of a flag, such as tiles, that keeps to --budget' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand softmax" -l threads -d 'The most threads for the kernel [default: one per core]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand softmax" -l simd -d 'The instruction set for the kernel' -r -f -a "auto\t''
avx512\t''
avx2\t''
neon\t''
scalar\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand softmax" -l output -d 'Write the kernel\'s values as .npy, .bin or .csv' -r -F
complete -c ipucost -n "__fish_ipucost_using_subcommand softmax" -l compare -d 'Exit with 3 unless this file holds the kernel\'s values' -r -F
complete -c ipucost -n "__fish_ipucost_using_subcommand softmax" -l compare-tensor -d 'Its tensor [default: that of --tensor]' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand softmax" -l compare-column -d 'Its column [default: that of --column]' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand softmax" -l rtol -d 'Relative tolerance of --compare [default: what rounding can explain]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand softmax" -l atol -d 'Absolute tolerance of --compare [default: what rounding can explain]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand softmax" -l format -d 'How to print' -r -f -a "table\t''
json\t''
csv\t''
markdown\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand softmax" -l print -d 'Print bare values: a metric such as cycles, a path such as output.counts, or several with commas' -r -f -a "cycles\t''
seconds\t''
flops\t''
tiles_used\t''
tile_bytes\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand softmax" -l plot -d 'Draw a sweep, the steps of a cost or the kernel\'s output' -r -F
complete -c ipucost -n "__fish_ipucost_using_subcommand softmax" -l gradient -d 'The backward pass'
complete -c ipucost -n "__fish_ipucost_using_subcommand softmax" -l header -d 'The first row of a text file names its columns'
complete -c ipucost -n "__fish_ipucost_using_subcommand softmax" -l no-header -d 'The first row of a text file is data'
complete -c ipucost -n "__fish_ipucost_using_subcommand softmax" -l comments -d 'A line of a text file that starts with # is a comment, even if it looks like a row'
complete -c ipucost -n "__fish_ipucost_using_subcommand softmax" -l no-comments -d 'A line of a text file that starts with # is a row'
complete -c ipucost -n "__fish_ipucost_using_subcommand softmax" -l half -d 'The same as --type half'
complete -c ipucost -n "__fish_ipucost_using_subcommand softmax" -l float -d 'The same as --type float'
complete -c ipucost -n "__fish_ipucost_using_subcommand softmax" -l int -d 'The same as --type int'
complete -c ipucost -n "__fish_ipucost_using_subcommand softmax" -l explain -d 'Show where the cost comes from'
complete -c ipucost -n "__fish_ipucost_using_subcommand softmax" -l estimate-only -d 'Do not run the kernel'
complete -c ipucost -n "__fish_ipucost_using_subcommand softmax" -l run -d 'Run the kernel, even for large work or many requests'
complete -c ipucost -n "__fish_ipucost_using_subcommand softmax" -l json -d 'The same as --format json'
complete -c ipucost -n "__fish_ipucost_using_subcommand softmax" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c ipucost -n "__fish_ipucost_using_subcommand layer-norm" -l rows -d 'Rows, each of which is normalised by itself' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand layer-norm" -l cols -d 'Values in a row' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand layer-norm" -l elems -d 'A shape whose last size is a row, in place of --rows and --cols' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand layer-norm" -l input -d 'Read .npy, .npz, .safetensors, .bin, .mtx, .csv, .tsv or .txt, perhaps .gz; - is standard input' -r -F
complete -c ipucost -n "__fish_ipucost_using_subcommand layer-norm" -l tensor -d 'The tensor of a .safetensors or .npz file, or a pattern with * and ?' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand layer-norm" -l column -d 'The column of a text file, by name or from 1' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand layer-norm" -l decimal -d 'The decimal mark of a text file, where it could be either' -r -f -a "point\t''
comma\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand layer-norm" -l input-format -d 'The file\'s format [default: by its extension; text for standard input]' -r -f -a "npy\t''
npz\t''
safetensors\t''
json\t''
bin\t''
raw\t''
mtx\t''
csv\t''
tsv\t''
txt\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand layer-norm" -l seed -d 'The 64-bit seed [default: 0]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand layer-norm" -l input2 -d 'The file of the second operand' -r -F
complete -c ipucost -n "__fish_ipucost_using_subcommand layer-norm" -l tensor2 -d 'Its tensor [default: that of --tensor]' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand layer-norm" -l column2 -d 'Its column [default: that of --column]' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand layer-norm" -l input3 -d 'The file of the third operand' -r -F
complete -c ipucost -n "__fish_ipucost_using_subcommand layer-norm" -l tensor3 -d 'Its tensor [default: that of --tensor]' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand layer-norm" -l column3 -d 'Its column [default: that of --column]' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand layer-norm" -l epsilon -d 'What is added to the variance [default: 1e-5]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand layer-norm" -l type -d 'Element type [default: the file\'s own, or else float]' -r -f -a "half\t''
float\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand layer-norm" -l target -d 'The chip [default: mk2]' -r -f -a "mk1\t''
mk2\t''
bow\t''
c600\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand layer-norm" -l tiles -d 'Tiles that share the work [default: all]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand layer-norm" -l clock -d 'Override the tile clock, such as 1.85G' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand layer-norm" -l tile-memory -d 'Override the memory of a tile, such as 624Ki' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand layer-norm" -l model -d 'Which model gives `cycles`: PopLibs\' estimator with its known faults corrected, that estimator as it is, or a count of the assembly [default: auto]' -r -f -a "auto\t''
poplibs\t''
counted\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand layer-norm" -l budget -d 'Exit with 3 if a metric is above N, such as cycles=50k; may be repeated' -r -f -a "cycles\t''
seconds\t''
flops\t''
tiles_used\t''
tile_bytes\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand layer-norm" -l sweep -d 'Vary a flag: type=half,float or bins=2..64:2 or elems=1Ki..64Ki:x2; may be repeated' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand layer-norm" -l maximize -d 'Find the largest value of a flag, such as batch, that keeps to --budget' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand layer-norm" -l minimize -d 'Find the smallest value of a flag, such as tiles, that keeps to --budget' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand layer-norm" -l threads -d 'The most threads for the kernel [default: one per core]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand layer-norm" -l simd -d 'The instruction set for the kernel' -r -f -a "auto\t''
avx512\t''
avx2\t''
neon\t''
scalar\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand layer-norm" -l output -d 'Write the kernel\'s values as .npy, .bin or .csv' -r -F
complete -c ipucost -n "__fish_ipucost_using_subcommand layer-norm" -l compare -d 'Exit with 3 unless this file holds the kernel\'s values' -r -F
complete -c ipucost -n "__fish_ipucost_using_subcommand layer-norm" -l compare-tensor -d 'Its tensor [default: that of --tensor]' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand layer-norm" -l compare-column -d 'Its column [default: that of --column]' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand layer-norm" -l rtol -d 'Relative tolerance of --compare [default: what rounding can explain]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand layer-norm" -l atol -d 'Absolute tolerance of --compare [default: what rounding can explain]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand layer-norm" -l format -d 'How to print' -r -f -a "table\t''
json\t''
csv\t''
markdown\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand layer-norm" -l print -d 'Print bare values: a metric such as cycles, a path such as output.counts, or several with commas' -r -f -a "cycles\t''
seconds\t''
flops\t''
tiles_used\t''
tile_bytes\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand layer-norm" -l plot -d 'Draw a sweep, the steps of a cost or the kernel\'s output' -r -F
complete -c ipucost -n "__fish_ipucost_using_subcommand layer-norm" -l rms -d 'An RMS norm, which has no mean and no shift'
complete -c ipucost -n "__fish_ipucost_using_subcommand layer-norm" -l gradient -d 'The backward pass'
complete -c ipucost -n "__fish_ipucost_using_subcommand layer-norm" -l header -d 'The first row of a text file names its columns'
complete -c ipucost -n "__fish_ipucost_using_subcommand layer-norm" -l no-header -d 'The first row of a text file is data'
complete -c ipucost -n "__fish_ipucost_using_subcommand layer-norm" -l comments -d 'A line of a text file that starts with # is a comment, even if it looks like a row'
complete -c ipucost -n "__fish_ipucost_using_subcommand layer-norm" -l no-comments -d 'A line of a text file that starts with # is a row'
complete -c ipucost -n "__fish_ipucost_using_subcommand layer-norm" -l half -d 'The same as --type half'
complete -c ipucost -n "__fish_ipucost_using_subcommand layer-norm" -l float -d 'The same as --type float'
complete -c ipucost -n "__fish_ipucost_using_subcommand layer-norm" -l int -d 'The same as --type int'
complete -c ipucost -n "__fish_ipucost_using_subcommand layer-norm" -l explain -d 'Show where the cost comes from'
complete -c ipucost -n "__fish_ipucost_using_subcommand layer-norm" -l estimate-only -d 'Do not run the kernel'
complete -c ipucost -n "__fish_ipucost_using_subcommand layer-norm" -l run -d 'Run the kernel, even for large work or many requests'
complete -c ipucost -n "__fish_ipucost_using_subcommand layer-norm" -l json -d 'The same as --format json'
complete -c ipucost -n "__fish_ipucost_using_subcommand layer-norm" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c ipucost -n "__fish_ipucost_using_subcommand model" -l batch -d 'Samples in one pass on one replica: the micro-batch [default: 1]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand model" -l seq -d 'Tokens in a sample; a model of images or sound has its own' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand model" -l pass -d 'Training is a whole step, with dropout, the backward pass and an optimizer [default: inference, but training with an optimizer]' -r -f -a "inference\t''
training\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand model" -l head -d 'The task at the end of the model [default: auto, which goes by the config]' -r -f -a "auto\t''
none\t''
masked-lm\t''
causal-lm\t''
classify\t''
tokens\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand model" -l masked-share -d 'The share of the tokens on which a masked-lm head works [default: 1]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand model" -l generate -d 'Decode this many tokens after a prompt or a source of --seq, with a cache' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand model" -l partials -d 'The type of every product\'s sums; half is much faster for half data [default: float]' -r -f -a "half\t''
float\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand model" -l memory-proportion -d 'The share of a tile\'s memory for temporary data, such as 0.25 or 25%; 0 is no limit [default: 0.6]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand model" -l gelu -d 'How to cost an exact GELU; PopTorch runs the tanh form in its place [default: tanh]' -r -f -a "tanh\t''
exact\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand model" -l kernels -d 'PopLibs\' general calls, or fused and remapped ones as in PopRT [default: stock in training, tuned in inference]' -r -f -a "stock\t''
tuned\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand model" -l pod -d 'Choose the batch, the pipeline and the rest, for this many chips in all' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand model" -l pipeline -d 'Chips that hold one copy of the model [default: 1]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand model" -l layers -d 'The layers on each chip, such as 0,4,4,4 [default: the balanced split]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand model" -l replicas -d 'Copies of the model that work on different samples [default: 1]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand model" -l micro-batches -l accumulate -d 'Passes in a step; in training, gradient accumulation; when generating, batches in flight [default: 128 with an optimizer or a pipeline, otherwise 1]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand model" -l global-batch -d 'Samples in a step, which sets --micro-batches [default with --pod: 4096]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand model" -l optimizer -d 'The update after each step [default: adam in training]' -r -f -a "none\t''
sgd\t''
momentum\t''
adam\t''
lamb\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand model" -l recompute -d 'Keep only each layer\'s input, and run it again for its gradient [default: true in a pipeline, or with streaming weights]' -r -f -a "true\t''
false\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand model" -l state -d 'Where the optimizer\'s state lives [default: where the weights do]' -r -f -a "streaming\t''
chip\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand model" -l shard-state -d 'Whether replicas divide the optimizer\'s state and its update [default: true only with streaming weights]' -r -f -a "true\t''
false\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand model" -l state-bytes -d 'The optimizer\'s state for each parameter [default: 0 for sgd, 4 for momentum, 8 for adam and lamb]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand model" -l gradient-type -d 'The type in which an optimizer sums the gradients [default: float]' -r -f -a "half\t''
float\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand model" -l tensor-parallel -d 'The chips that share each layer, as in Megatron: 1, 2, 4, .. 64 [default: 1]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand model" -l slices -d 'Work out attention and a language head in this many slices of the tokens [default: 1]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand model" -l weights -d 'Where the weights live; streaming ones are fetched a layer at a time [default: chip]' -r -f -a "streaming\t''
chip\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand model" -l streaming-memory -d 'The streaming memory of each chip [default: 64Gi]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand model" -l weight-type -d 'How the layers\' matrices are stored [default: what quantization_config says, or else same]' -r -f -a "same\t''
int8\t''
int4\t''
fp8\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand model" -l lora -d 'Freeze the weights, and train adapters of this rank' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand model" -l host -d 'Whether the chips wait for each copy from the host, work during it, or have no host; to overlap, real programs set 32 tiles aside, which is --tiles 1440 [default: wait]' -r -f -a "wait\t''
overlap\t''
none\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand model" -l input-bytes -d 'The bytes of an element of an image or a sound, as the host sends it [default: the type\'s]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand model" -l host-seconds -d 'The host\'s own work in each step, for which the chips wait, such as 4ms [default: 0]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand model" -l loader-rate -d 'The most samples a second that the host can prepare, over all replicas [default: no limit]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand model" -l decoder-seq -d 'Tokens in an encoder-decoder\'s target; 0 costs the encoder alone' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand model" -l set -d 'Replace a key of the config, such as num_hidden_layers=6; may be repeated' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand model" -l dim -d 'A size that the graph names and leaves open; may be repeated' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand model" -l shape -d 'The shape of an input or a node\'s output, whatever the file says; may be repeated' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand model" -l value -d 'Make an input of one element a constant, to choose a branch; may be repeated' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand model" -l samples -d 'The samples that the graph\'s fixed inputs hold [default: their first size]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand model" -l stop-at -d 'Take this as an output, and leave out what follows; may be repeated' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand model" -l free -d 'Take an operator that has no cost to be free; may be repeated' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand model" -l freeze -d 'Train no initializer with such a name, where * matches anything; may be repeated' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand model" -l batch-norm -d 'For training convolutions that have no norms: whether the exporter folded a batch norm into each' -r -f -a "folded\t''
none\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand model" -l depth -d 'The table totals the modules down to this depth [default: 2]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand model" -l type -d 'Element type [default: float]' -r -f -a "half\t''
float\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand model" -l target -d 'The chip [default: mk2]' -r -f -a "mk1\t''
mk2\t''
bow\t''
c600\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand model" -l tiles -d 'Tiles that share the work [default: all]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand model" -l clock -d 'Override the tile clock, such as 1.85G' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand model" -l tile-memory -d 'Override the memory of a tile, such as 624Ki' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand model" -l model -d 'Which model gives `cycles`: PopLibs\' estimator with its known faults corrected, that estimator as it is, or a count of the assembly [default: auto]' -r -f -a "auto\t''
poplibs\t''
counted\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand model" -l budget -d 'Exit with 3 if a metric is above N, such as cycles=50k; may be repeated' -r -f -a "cycles\t''
move_cycles\t''
seconds\t''
samples_per_second\t''
tokens_per_second\t''
flops\t''
parameters\t''
weight_bytes\t''
chips\t''
tile_bytes\t''
chips_used\t''
samples\t''
beat_cycles\t''
update_cycles\t''
latency_cycles\t''
latency_seconds\t''
token_cycles\t''
token_seconds\t''
cache_bytes\t''
chips_reserved\t''
launch_cycles\t''
layout_cycles\t''
stream_cycles\t''
input_bytes\t''
host_cycles\t''
samples_per_second_low\t''
samples_per_second_high\t''
resident_chips\t''
link_cycles\t''
all_reduce_bytes\t''
transfer_bytes\t''
streaming_memory_bytes\t''
peak_share\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand model" -l sweep -d 'Vary a flag: type=half,float or bins=2..64:2 or elems=1Ki..64Ki:x2; may be repeated' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand model" -l maximize -d 'Find the largest value of a flag, such as batch, that keeps to --budget' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand model" -l minimize -d 'Find the smallest value of a flag, such as tiles, that keeps to --budget' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand model" -l threads -d 'The most threads for the kernel [default: one per core]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand model" -l simd -d 'The instruction set for the kernel' -r -f -a "auto\t''
avx512\t''
avx2\t''
neon\t''
scalar\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand model" -l format -d 'How to print' -r -f -a "table\t''
json\t''
csv\t''
markdown\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand model" -l print -d 'Print bare values: a metric such as cycles, a path such as output.counts, or several with commas' -r -f -a "cycles\t''
move_cycles\t''
seconds\t''
samples_per_second\t''
tokens_per_second\t''
flops\t''
parameters\t''
weight_bytes\t''
chips\t''
tile_bytes\t''
chips_used\t''
samples\t''
beat_cycles\t''
update_cycles\t''
latency_cycles\t''
latency_seconds\t''
token_cycles\t''
token_seconds\t''
cache_bytes\t''
chips_reserved\t''
launch_cycles\t''
layout_cycles\t''
stream_cycles\t''
input_bytes\t''
host_cycles\t''
samples_per_second_low\t''
samples_per_second_high\t''
resident_chips\t''
link_cycles\t''
all_reduce_bytes\t''
transfer_bytes\t''
streaming_memory_bytes\t''
peak_share\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand model" -l plot -d 'Draw a sweep, the steps of a cost or the kernel\'s output' -r -F
complete -c ipucost -n "__fish_ipucost_using_subcommand model" -l half -d 'The same as --type half'
complete -c ipucost -n "__fish_ipucost_using_subcommand model" -l float -d 'The same as --type float'
complete -c ipucost -n "__fish_ipucost_using_subcommand model" -l int -d 'The same as --type int'
complete -c ipucost -n "__fish_ipucost_using_subcommand model" -l explain -d 'Show where the cost comes from'
complete -c ipucost -n "__fish_ipucost_using_subcommand model" -l estimate-only -d 'Do not run the kernel'
complete -c ipucost -n "__fish_ipucost_using_subcommand model" -l run -d 'Run the kernel, even for large work or many requests'
complete -c ipucost -n "__fish_ipucost_using_subcommand model" -l json -d 'The same as --format json'
complete -c ipucost -n "__fish_ipucost_using_subcommand model" -s h -l help -d 'Print help'
complete -c ipucost -n "__fish_ipucost_using_subcommand asm" -l entry -d 'The label or vertex at which to start [default: the only one]' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand asm" -l link -d 'Another source; may be repeated' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand asm" -s I -l include-dir -d 'A folder for #include; may be repeated' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand asm" -s D -l define -d 'A macro, whose value may be n, m or k; may be repeated' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand asm" -l state -d 'The vertex\'s fields, such as \'x:half[n], uint=n\' [default: those after `ipucost state:` in the source]' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand asm" -l n -d 'A size that the state may use [default: the elements of --input, or else 1024]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand asm" -l m -d 'A second size [default: 1]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand asm" -l k -d 'A third size [default: 1]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand asm" -l launch -d 'Who starts at the entry [default: auto]' -r -f -a "auto\t''
one\t''
all\t''
supervisor\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand asm" -l fp-control -d 'The first value of $FP_CTL: 0x80000 rounds stochastically, and 0x100000 makes an overflow NaN [default: 0]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand asm" -l slot-limit -d 'Stop a run that issues more than this [default: 100000000]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand asm" -l buffer -d 'The buffer for --output and --compare [default: the only one that is stored to]' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand asm" -l input -d 'Read .npy, .npz, .safetensors, .bin, .mtx, .csv, .tsv or .txt, perhaps .gz; - is standard input' -r -F
complete -c ipucost -n "__fish_ipucost_using_subcommand asm" -l tensor -d 'The tensor of a .safetensors or .npz file, or a pattern with * and ?' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand asm" -l column -d 'The column of a text file, by name or from 1' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand asm" -l decimal -d 'The decimal mark of a text file, where it could be either' -r -f -a "point\t''
comma\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand asm" -l input-format -d 'The file\'s format [default: by its extension; text for standard input]' -r -f -a "npy\t''
npz\t''
safetensors\t''
json\t''
bin\t''
raw\t''
mtx\t''
csv\t''
tsv\t''
txt\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand asm" -l input2 -d 'The file of the second operand' -r -F
complete -c ipucost -n "__fish_ipucost_using_subcommand asm" -l tensor2 -d 'Its tensor [default: that of --tensor]' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand asm" -l column2 -d 'Its column [default: that of --column]' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand asm" -l input3 -d 'The file of the third operand' -r -F
complete -c ipucost -n "__fish_ipucost_using_subcommand asm" -l tensor3 -d 'Its tensor [default: that of --tensor]' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand asm" -l column3 -d 'Its column [default: that of --column]' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand asm" -l seed -d 'The 64-bit seed [default: 0]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand asm" -l seed-modifier -d 'The 32-bit seed modifier [default: 0]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand asm" -l target -d 'The chip [default: mk2]' -r -f -a "mk1\t''
mk2\t''
bow\t''
c600\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand asm" -l clock -d 'Override the tile clock, such as 1.85G' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand asm" -l budget -d 'Exit with 3 if a metric is above N, such as cycles=50k; may be repeated' -r -f -a "cycles\t''
counted_cycles\t''
seconds\t''
code_bytes\t''
tile_bytes\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand asm" -l sweep -d 'Vary a flag: type=half,float or bins=2..64:2 or elems=1Ki..64Ki:x2; may be repeated' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand asm" -l maximize -d 'Find the largest value of a flag, such as batch, that keeps to --budget' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand asm" -l minimize -d 'Find the smallest value of a flag, such as tiles, that keeps to --budget' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand asm" -l threads -d 'The most threads for the kernel [default: one per core]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand asm" -l simd -d 'The instruction set for the kernel' -r -f -a "auto\t''
avx512\t''
avx2\t''
neon\t''
scalar\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand asm" -l output -d 'Write the kernel\'s values as .npy, .bin or .csv' -r -F
complete -c ipucost -n "__fish_ipucost_using_subcommand asm" -l compare -d 'Exit with 3 unless this file holds the kernel\'s values' -r -F
complete -c ipucost -n "__fish_ipucost_using_subcommand asm" -l compare-tensor -d 'Its tensor [default: that of --tensor]' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand asm" -l compare-column -d 'Its column [default: that of --column]' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand asm" -l rtol -d 'Relative tolerance of --compare [default: what rounding can explain]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand asm" -l atol -d 'Absolute tolerance of --compare [default: what rounding can explain]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand asm" -l format -d 'How to print' -r -f -a "table\t''
json\t''
csv\t''
markdown\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand asm" -l print -d 'Print bare values: a metric such as cycles, a path such as output.counts, or several with commas' -r -f -a "cycles\t''
counted_cycles\t''
seconds\t''
code_bytes\t''
tile_bytes\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand asm" -l plot -d 'Draw a sweep, the steps of a cost or the kernel\'s output' -r -F
complete -c ipucost -n "__fish_ipucost_using_subcommand asm" -l formula -d 'Find the cycles as a function of n'
complete -c ipucost -n "__fish_ipucost_using_subcommand asm" -l header -d 'The first row of a text file names its columns'
complete -c ipucost -n "__fish_ipucost_using_subcommand asm" -l no-header -d 'The first row of a text file is data'
complete -c ipucost -n "__fish_ipucost_using_subcommand asm" -l comments -d 'A line of a text file that starts with # is a comment, even if it looks like a row'
complete -c ipucost -n "__fish_ipucost_using_subcommand asm" -l no-comments -d 'A line of a text file that starts with # is a row'
complete -c ipucost -n "__fish_ipucost_using_subcommand asm" -l explain -d 'Show where the cost comes from'
complete -c ipucost -n "__fish_ipucost_using_subcommand asm" -l estimate-only -d 'Do not run the kernel'
complete -c ipucost -n "__fish_ipucost_using_subcommand asm" -l run -d 'Run the kernel, even for large work or many requests'
complete -c ipucost -n "__fish_ipucost_using_subcommand asm" -l json -d 'The same as --format json'
complete -c ipucost -n "__fish_ipucost_using_subcommand asm" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c ipucost -n "__fish_ipucost_using_subcommand qr-task" -l rows -d 'Rows of factorize-3x1w [default: 96]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand qr-task" -l cols -d 'Columns of factorize-3x1w or of an apply [default: 32]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand qr-task" -l seed -d 'The 64-bit seed [default: 0]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand qr-task" -l budget -d 'Exit with 3 if a metric is above N, such as cycles=50k; may be repeated' -r -f -a "flops\t''
weighted_flops\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand qr-task" -l sweep -d 'Vary a flag: type=half,float or bins=2..64:2 or elems=1Ki..64Ki:x2; may be repeated' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand qr-task" -l maximize -d 'Find the largest value of a flag, such as batch, that keeps to --budget' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand qr-task" -l minimize -d 'Find the smallest value of a flag, such as tiles, that keeps to --budget' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand qr-task" -l threads -d 'The most threads for the kernel [default: one per core]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand qr-task" -l simd -d 'The instruction set for the kernel' -r -f -a "auto\t''
avx512\t''
avx2\t''
neon\t''
scalar\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand qr-task" -l format -d 'How to print' -r -f -a "table\t''
json\t''
csv\t''
markdown\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand qr-task" -l print -d 'Print bare values: a metric such as cycles, a path such as output.counts, or several with commas' -r -f -a "flops\t''
weighted_flops\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand qr-task" -l plot -d 'Draw a sweep, the steps of a cost or the kernel\'s output' -r -F
complete -c ipucost -n "__fish_ipucost_using_subcommand qr-task" -l explain -d 'Show where the cost comes from'
complete -c ipucost -n "__fish_ipucost_using_subcommand qr-task" -l estimate-only -d 'Do not run the kernel'
complete -c ipucost -n "__fish_ipucost_using_subcommand qr-task" -l run -d 'Run the kernel, even for large work or many requests'
complete -c ipucost -n "__fish_ipucost_using_subcommand qr-task" -l json -d 'The same as --format json'
complete -c ipucost -n "__fish_ipucost_using_subcommand qr-task" -s h -l help -d 'Print help'
complete -c ipucost -n "__fish_ipucost_using_subcommand qr" -l rows -d 'Rows of a seeded matrix' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand qr" -l cols -d 'Columns of a seeded matrix' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand qr" -l stair -d 'For each column, the rows that start in it or before; 40x32 is 32 counts of 40' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand qr" -l band -d 'Only this many diagonals below the main one have entries' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand qr" -l ordering -d 'The order of the columns: colamd, natural, or a file that lists them [default: colamd]' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand qr" -l rhs -d 'Find the x that minimises |Ax - b| for this b, or for each of its columns' -r -F
complete -c ipucost -n "__fish_ipucost_using_subcommand qr" -l rhs-tensor -d 'As --tensor, for --rhs' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand qr" -l rhs-column -d 'As --column, for --rhs' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand qr" -l input -d 'Read .npy, .npz, .safetensors, .bin, .mtx, .csv, .tsv or .txt, perhaps .gz; - is standard input' -r -F
complete -c ipucost -n "__fish_ipucost_using_subcommand qr" -l tensor -d 'The tensor of a .safetensors or .npz file, or a pattern with * and ?' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand qr" -l column -d 'The column of a text file, by name or from 1' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand qr" -l decimal -d 'The decimal mark of a text file, where it could be either' -r -f -a "point\t''
comma\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand qr" -l input-format -d 'The file\'s format [default: by its extension; text for standard input]' -r -f -a "npy\t''
npz\t''
safetensors\t''
json\t''
bin\t''
raw\t''
mtx\t''
csv\t''
tsv\t''
txt\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand qr" -l seed -d 'The 64-bit seed [default: 0]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand qr" -l budget -d 'Exit with 3 if a metric is above N, such as cycles=50k; may be repeated' -r -f -a "flops\t''
weighted_flops\t''
textbook_flops\t''
launches\t''
tasks\t''
householder_flops\t''
fronts\t''
r_nonzeros\t''
front_bytes\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand qr" -l sweep -d 'Vary a flag: type=half,float or bins=2..64:2 or elems=1Ki..64Ki:x2; may be repeated' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand qr" -l maximize -d 'Find the largest value of a flag, such as batch, that keeps to --budget' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand qr" -l minimize -d 'Find the smallest value of a flag, such as tiles, that keeps to --budget' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand qr" -l threads -d 'The most threads for the kernel [default: one per core]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand qr" -l simd -d 'The instruction set for the kernel' -r -f -a "auto\t''
avx512\t''
avx2\t''
neon\t''
scalar\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand qr" -l output -d 'Write R as .npy, .bin or .csv, or without its zeros as .mtx' -r -F
complete -c ipucost -n "__fish_ipucost_using_subcommand qr" -l solution -d 'With --rhs: write x as .npy, .bin, .csv or .mtx' -r -F
complete -c ipucost -n "__fish_ipucost_using_subcommand qr" -l output-ordering -d 'With --sparse: write the column of A, from 0, that each column of R stands for' -r -F
complete -c ipucost -n "__fish_ipucost_using_subcommand qr" -l compare -d 'Exit with 3 unless this file holds the kernel\'s values' -r -F
complete -c ipucost -n "__fish_ipucost_using_subcommand qr" -l compare-tensor -d 'Its tensor [default: that of --tensor]' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand qr" -l compare-column -d 'Its column [default: that of --column]' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand qr" -l rtol -d 'Relative tolerance of --compare [default: what rounding can explain]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand qr" -l atol -d 'Absolute tolerance of --compare [default: what rounding can explain]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand qr" -l format -d 'How to print' -r -f -a "table\t''
json\t''
csv\t''
markdown\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand qr" -l print -d 'Print bare values: a metric such as cycles, a path such as output.counts, or several with commas' -r -f -a "flops\t''
weighted_flops\t''
textbook_flops\t''
launches\t''
tasks\t''
householder_flops\t''
fronts\t''
r_nonzeros\t''
front_bytes\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand qr" -l plot -d 'Draw a sweep, the steps of a cost or the kernel\'s output' -r -F
complete -c ipucost -n "__fish_ipucost_using_subcommand qr" -l pipelined -d 'The engine\'s experimental schedule, which fuses applies with factorizes'
complete -c ipucost -n "__fish_ipucost_using_subcommand qr" -l staircase -d 'Sort the input\'s rows by their first entries, as one staircase front'
complete -c ipucost -n "__fish_ipucost_using_subcommand qr" -l sparse -d 'Factorize the input as a sparse matrix, by a tree of fronts'
complete -c ipucost -n "__fish_ipucost_using_subcommand qr" -l header -d 'The first row of a text file names its columns'
complete -c ipucost -n "__fish_ipucost_using_subcommand qr" -l no-header -d 'The first row of a text file is data'
complete -c ipucost -n "__fish_ipucost_using_subcommand qr" -l comments -d 'A line of a text file that starts with # is a comment, even if it looks like a row'
complete -c ipucost -n "__fish_ipucost_using_subcommand qr" -l no-comments -d 'A line of a text file that starts with # is a row'
complete -c ipucost -n "__fish_ipucost_using_subcommand qr" -l explain -d 'Show where the cost comes from'
complete -c ipucost -n "__fish_ipucost_using_subcommand qr" -l estimate-only -d 'Do not run the kernel'
complete -c ipucost -n "__fish_ipucost_using_subcommand qr" -l run -d 'Run the kernel, even for large work or many requests'
complete -c ipucost -n "__fish_ipucost_using_subcommand qr" -l json -d 'The same as --format json'
complete -c ipucost -n "__fish_ipucost_using_subcommand qr" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c ipucost -n "__fish_ipucost_using_subcommand total" -l budget -d 'Exit with 3 if a metric is above N, such as cycles=50k; may be repeated' -r -f -a "cycles\t''
seconds\t''
flops\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand total" -l sweep -d 'Vary a flag: type=half,float or bins=2..64:2 or elems=1Ki..64Ki:x2; may be repeated' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand total" -l maximize -d 'Find the largest value of a flag, such as batch, that keeps to --budget' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand total" -l minimize -d 'Find the smallest value of a flag, such as tiles, that keeps to --budget' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand total" -l threads -d 'The most threads for the kernel [default: one per core]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand total" -l simd -d 'The instruction set for the kernel' -r -f -a "auto\t''
avx512\t''
avx2\t''
neon\t''
scalar\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand total" -l format -d 'How to print' -r -f -a "table\t''
json\t''
csv\t''
markdown\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand total" -l print -d 'Print bare values: a metric such as cycles, a path such as output.counts, or several with commas' -r -f -a "cycles\t''
seconds\t''
flops\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand total" -l plot -d 'Draw a sweep, the steps of a cost or the kernel\'s output' -r -F
complete -c ipucost -n "__fish_ipucost_using_subcommand total" -l explain -d 'Show where the cost comes from'
complete -c ipucost -n "__fish_ipucost_using_subcommand total" -l estimate-only -d 'Do not run the kernel'
complete -c ipucost -n "__fish_ipucost_using_subcommand total" -l run -d 'Run the kernel, even for large work or many requests'
complete -c ipucost -n "__fish_ipucost_using_subcommand total" -l json -d 'The same as --format json'
complete -c ipucost -n "__fish_ipucost_using_subcommand total" -s h -l help -d 'Print help'
complete -c ipucost -n "__fish_ipucost_using_subcommand list" -l format -d 'How to print' -r -f -a "table\t''
json\t''
csv\t''
markdown\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand list" -l json -d 'The same as --format json'
complete -c ipucost -n "__fish_ipucost_using_subcommand list" -s h -l help -d 'Print help'
complete -c ipucost -n "__fish_ipucost_using_subcommand targets" -l format -d 'How to print' -r -f -a "table\t''
json\t''
csv\t''
markdown\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand targets" -l json -d 'The same as --format json'
complete -c ipucost -n "__fish_ipucost_using_subcommand targets" -s h -l help -d 'Print help'
complete -c ipucost -n "__fish_ipucost_using_subcommand batch" -l threads -d 'The most threads for the kernel [default: one per core]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand batch" -l simd -d 'The instruction set for the kernel' -r -f -a "auto\t''
avx512\t''
avx2\t''
neon\t''
scalar\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand batch" -l format -d 'How to print' -r -f -a "json\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand batch" -l end-with-input -d 'For a co-process: end as soon as standard input closes, even in the middle of a request'
complete -c ipucost -n "__fish_ipucost_using_subcommand batch" -l write-results -d 'Let a request have the key "result", a file for the kernel\'s values or for a QR\'s solution; or the key "show", for its table or its plot'
complete -c ipucost -n "__fish_ipucost_using_subcommand batch" -l explain -d 'Show where the cost comes from'
complete -c ipucost -n "__fish_ipucost_using_subcommand batch" -l estimate-only -d 'Do not run the kernel'
complete -c ipucost -n "__fish_ipucost_using_subcommand batch" -l run -d 'Run the kernel, even for large work or many requests'
complete -c ipucost -n "__fish_ipucost_using_subcommand batch" -l json -d 'The same as --format json'
complete -c ipucost -n "__fish_ipucost_using_subcommand batch" -s h -l help -d 'Print help'
complete -c ipucost -n "__fish_ipucost_using_subcommand check" -l baseline -d 'Fail if a cost is worse than this file\'s, or a case has come or gone' -r -F
complete -c ipucost -n "__fish_ipucost_using_subcommand check" -l save-baseline -d 'Write the costs to the baseline or to this file, to keep in git; - is standard output' -r -F
complete -c ipucost -n "__fish_ipucost_using_subcommand check" -l tolerance -d 'How much worse a cost may get [default: 0%]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand check" -l threads -d 'The most threads for the kernel [default: one per core]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand check" -l simd -d 'The instruction set for the kernel' -r -f -a "auto\t''
avx512\t''
avx2\t''
neon\t''
scalar\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand check" -l format -d 'How to print' -r -f -a "table\t''
json\t''
csv\t''
markdown\t''
junit\t''
github\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand check" -l no-baseline -d 'Hold the cases to their budgets only'
complete -c ipucost -n "__fish_ipucost_using_subcommand check" -l explain -d 'Add what lies behind each cost to the JSON'
complete -c ipucost -n "__fish_ipucost_using_subcommand check" -l estimate-only -d 'Do not run the kernel'
complete -c ipucost -n "__fish_ipucost_using_subcommand check" -l run -d 'Run the kernel, even for large work or many requests'
complete -c ipucost -n "__fish_ipucost_using_subcommand check" -l json -d 'The same as --format json'
complete -c ipucost -n "__fish_ipucost_using_subcommand check" -s h -l help -d 'Print help'
complete -c ipucost -n "__fish_ipucost_using_subcommand diff" -l format -d 'How to print' -r -f -a "table\t''
json\t''
csv\t''
markdown\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand diff" -l json -d 'The same as --format json'
complete -c ipucost -n "__fish_ipucost_using_subcommand diff" -s h -l help -d 'Print help'
complete -c ipucost -n "__fish_ipucost_using_subcommand schema" -s h -l help -d 'Print help'
complete -c ipucost -n "__fish_ipucost_using_subcommand completions" -s h -l help -d 'Print help'
complete -c ipucost -n "__fish_ipucost_using_subcommand help; and not __fish_seen_subcommand_from vertex unary binary cast scaled-add nonlinearity select clamp has-nan fill iota reduce conv-reduce transpose gather scatter slice update-slice one-hot loss argmax argmin inv-std-dev compare-swap histogram loss-scale uniform bernoulli normal truncated-normal dropout set-seed matmul conv pool sparse-fc softmax layer-norm model asm qr-task qr total list targets batch check diff schema completions help" -f -a "vertex" -d 'Any vertex, by the name that a profile shows'
complete -c ipucost -n "__fish_ipucost_using_subcommand help; and not __fish_seen_subcommand_from vertex unary binary cast scaled-add nonlinearity select clamp has-nan fill iota reduce conv-reduce transpose gather scatter slice update-slice one-hot loss argmax argmin inv-std-dev compare-swap histogram loss-scale uniform bernoulli normal truncated-normal dropout set-seed matmul conv pool sparse-fc softmax layer-norm model asm qr-task qr total list targets batch check diff schema completions help" -f -a "unary" -d 'An operation on one tensor, such as exp, sqrt or sigmoid'
complete -c ipucost -n "__fish_ipucost_using_subcommand help; and not __fish_seen_subcommand_from vertex unary binary cast scaled-add nonlinearity select clamp has-nan fill iota reduce conv-reduce transpose gather scatter slice update-slice one-hot loss argmax argmin inv-std-dev compare-swap histogram loss-scale uniform bernoulli normal truncated-normal dropout set-seed matmul conv pool sparse-fc softmax layer-norm model asm qr-task qr total list targets batch check diff schema completions help" -f -a "binary" -d 'An operation on two tensors, or with a scalar or a vector'
complete -c ipucost -n "__fish_ipucost_using_subcommand help; and not __fish_seen_subcommand_from vertex unary binary cast scaled-add nonlinearity select clamp has-nan fill iota reduce conv-reduce transpose gather scatter slice update-slice one-hot loss argmax argmin inv-std-dev compare-swap histogram loss-scale uniform bernoulli normal truncated-normal dropout set-seed matmul conv pool sparse-fc softmax layer-norm model asm qr-task qr total list targets batch check diff schema completions help" -f -a "cast" -d 'A conversion between types, fp8 among them'
complete -c ipucost -n "__fish_ipucost_using_subcommand help; and not __fish_seen_subcommand_from vertex unary binary cast scaled-add nonlinearity select clamp has-nan fill iota reduce conv-reduce transpose gather scatter slice update-slice one-hot loss argmax argmin inv-std-dev compare-swap histogram loss-scale uniform bernoulli normal truncated-normal dropout set-seed matmul conv pool sparse-fc softmax layer-norm model asm qr-task qr total list targets batch check diff schema completions help" -f -a "scaled-add" -d 'x + by in place and its kin, as in a weight update'
complete -c ipucost -n "__fish_ipucost_using_subcommand help; and not __fish_seen_subcommand_from vertex unary binary cast scaled-add nonlinearity select clamp has-nan fill iota reduce conv-reduce transpose gather scatter slice update-slice one-hot loss argmax argmin inv-std-dev compare-swap histogram loss-scale uniform bernoulli normal truncated-normal dropout set-seed matmul conv pool sparse-fc softmax layer-norm model asm qr-task qr total list targets batch check diff schema completions help" -f -a "nonlinearity" -d 'An activation such as relu or gelu, or its gradient'
complete -c ipucost -n "__fish_ipucost_using_subcommand help; and not __fish_seen_subcommand_from vertex unary binary cast scaled-add nonlinearity select clamp has-nan fill iota reduce conv-reduce transpose gather scatter slice update-slice one-hot loss argmax argmin inv-std-dev compare-swap histogram loss-scale uniform bernoulli normal truncated-normal dropout set-seed matmul conv pool sparse-fc softmax layer-norm model asm qr-task qr total list targets batch check diff schema completions help" -f -a "select" -d 'x where a condition z is true, and otherwise y'
complete -c ipucost -n "__fish_ipucost_using_subcommand help; and not __fish_seen_subcommand_from vertex unary binary cast scaled-add nonlinearity select clamp has-nan fill iota reduce conv-reduce transpose gather scatter slice update-slice one-hot loss argmax argmin inv-std-dev compare-swap histogram loss-scale uniform bernoulli normal truncated-normal dropout set-seed matmul conv pool sparse-fc softmax layer-norm model asm qr-task qr total list targets batch check diff schema completions help" -f -a "clamp" -d 'x raised to a lower bound y, then lowered to an upper z'
complete -c ipucost -n "__fish_ipucost_using_subcommand help; and not __fish_seen_subcommand_from vertex unary binary cast scaled-add nonlinearity select clamp has-nan fill iota reduce conv-reduce transpose gather scatter slice update-slice one-hot loss argmax argmin inv-std-dev compare-swap histogram loss-scale uniform bernoulli normal truncated-normal dropout set-seed matmul conv pool sparse-fc softmax layer-norm model asm qr-task qr total list targets batch check diff schema completions help" -f -a "has-nan" -d 'Whether a tensor holds NaN, or infinity too'
complete -c ipucost -n "__fish_ipucost_using_subcommand help; and not __fish_seen_subcommand_from vertex unary binary cast scaled-add nonlinearity select clamp has-nan fill iota reduce conv-reduce transpose gather scatter slice update-slice one-hot loss argmax argmin inv-std-dev compare-swap histogram loss-scale uniform bernoulli normal truncated-normal dropout set-seed matmul conv pool sparse-fc softmax layer-norm model asm qr-task qr total list targets batch check diff schema completions help" -f -a "fill" -d 'A tensor of one value'
complete -c ipucost -n "__fish_ipucost_using_subcommand help; and not __fish_seen_subcommand_from vertex unary binary cast scaled-add nonlinearity select clamp has-nan fill iota reduce conv-reduce transpose gather scatter slice update-slice one-hot loss argmax argmin inv-std-dev compare-swap histogram loss-scale uniform bernoulli normal truncated-normal dropout set-seed matmul conv pool sparse-fc softmax layer-norm model asm qr-task qr total list targets batch check diff schema completions help" -f -a "iota" -d 'A tensor that counts up'
complete -c ipucost -n "__fish_ipucost_using_subcommand help; and not __fish_seen_subcommand_from vertex unary binary cast scaled-add nonlinearity select clamp has-nan fill iota reduce conv-reduce transpose gather scatter slice update-slice one-hot loss argmax argmin inv-std-dev compare-swap histogram loss-scale uniform bernoulli normal truncated-normal dropout set-seed matmul conv pool sparse-fc softmax layer-norm model asm qr-task qr total list targets batch check diff schema completions help" -f -a "reduce" -d 'A sum, maximum or the like over a matrix\'s rows or columns'
complete -c ipucost -n "__fish_ipucost_using_subcommand help; and not __fish_seen_subcommand_from vertex unary binary cast scaled-add nonlinearity select clamp has-nan fill iota reduce conv-reduce transpose gather scatter slice update-slice one-hot loss argmax argmin inv-std-dev compare-swap histogram loss-scale uniform bernoulli normal truncated-normal dropout set-seed matmul conv pool sparse-fc softmax layer-norm model asm qr-task qr total list targets batch check diff schema completions help" -f -a "conv-reduce" -d 'The sum of a convolution\'s or a matmul\'s partial results'
complete -c ipucost -n "__fish_ipucost_using_subcommand help; and not __fish_seen_subcommand_from vertex unary binary cast scaled-add nonlinearity select clamp has-nan fill iota reduce conv-reduce transpose gather scatter slice update-slice one-hot loss argmax argmin inv-std-dev compare-swap histogram loss-scale uniform bernoulli normal truncated-normal dropout set-seed matmul conv pool sparse-fc softmax layer-norm model asm qr-task qr total list targets batch check diff schema completions help" -f -a "transpose" -d 'Matrices with their rows and columns swapped'
complete -c ipucost -n "__fish_ipucost_using_subcommand help; and not __fish_seen_subcommand_from vertex unary binary cast scaled-add nonlinearity select clamp has-nan fill iota reduce conv-reduce transpose gather scatter slice update-slice one-hot loss argmax argmin inv-std-dev compare-swap histogram loss-scale uniform bernoulli normal truncated-normal dropout set-seed matmul conv pool sparse-fc softmax layer-norm model asm qr-task qr total list targets batch check diff schema completions help" -f -a "gather" -d 'Rows of a table by their indices, as in an embedding'
complete -c ipucost -n "__fish_ipucost_using_subcommand help; and not __fish_seen_subcommand_from vertex unary binary cast scaled-add nonlinearity select clamp has-nan fill iota reduce conv-reduce transpose gather scatter slice update-slice one-hot loss argmax argmin inv-std-dev compare-swap histogram loss-scale uniform bernoulli normal truncated-normal dropout set-seed matmul conv pool sparse-fc softmax layer-norm model asm qr-task qr total list targets batch check diff schema completions help" -f -a "scatter" -d 'Updates to a table\'s rows, as in an embedding\'s gradient'
complete -c ipucost -n "__fish_ipucost_using_subcommand help; and not __fish_seen_subcommand_from vertex unary binary cast scaled-add nonlinearity select clamp has-nan fill iota reduce conv-reduce transpose gather scatter slice update-slice one-hot loss argmax argmin inv-std-dev compare-swap histogram loss-scale uniform bernoulli normal truncated-normal dropout set-seed matmul conv pool sparse-fc softmax layer-norm model asm qr-task qr total list targets batch check diff schema completions help" -f -a "slice" -d 'A run of a table\'s rows, from an offset'
complete -c ipucost -n "__fish_ipucost_using_subcommand help; and not __fish_seen_subcommand_from vertex unary binary cast scaled-add nonlinearity select clamp has-nan fill iota reduce conv-reduce transpose gather scatter slice update-slice one-hot loss argmax argmin inv-std-dev compare-swap histogram loss-scale uniform bernoulli normal truncated-normal dropout set-seed matmul conv pool sparse-fc softmax layer-norm model asm qr-task qr total list targets batch check diff schema completions help" -f -a "update-slice" -d 'A table with a run of its rows overwritten'
complete -c ipucost -n "__fish_ipucost_using_subcommand help; and not __fish_seen_subcommand_from vertex unary binary cast scaled-add nonlinearity select clamp has-nan fill iota reduce conv-reduce transpose gather scatter slice update-slice one-hot loss argmax argmin inv-std-dev compare-swap histogram loss-scale uniform bernoulli normal truncated-normal dropout set-seed matmul conv pool sparse-fc softmax layer-norm model asm qr-task qr total list targets batch check diff schema completions help" -f -a "one-hot" -d 'A row for each index, with a one in that place'
complete -c ipucost -n "__fish_ipucost_using_subcommand help; and not __fish_seen_subcommand_from vertex unary binary cast scaled-add nonlinearity select clamp has-nan fill iota reduce conv-reduce transpose gather scatter slice update-slice one-hot loss argmax argmin inv-std-dev compare-swap histogram loss-scale uniform bernoulli normal truncated-normal dropout set-seed matmul conv pool sparse-fc softmax layer-norm model asm qr-task qr total list targets batch check diff schema completions help" -f -a "loss" -d 'A squared or cross-entropy loss, element by element'
complete -c ipucost -n "__fish_ipucost_using_subcommand help; and not __fish_seen_subcommand_from vertex unary binary cast scaled-add nonlinearity select clamp has-nan fill iota reduce conv-reduce transpose gather scatter slice update-slice one-hot loss argmax argmin inv-std-dev compare-swap histogram loss-scale uniform bernoulli normal truncated-normal dropout set-seed matmul conv pool sparse-fc softmax layer-norm model asm qr-task qr total list targets batch check diff schema completions help" -f -a "argmax" -d 'The index of a row\'s largest value'
complete -c ipucost -n "__fish_ipucost_using_subcommand help; and not __fish_seen_subcommand_from vertex unary binary cast scaled-add nonlinearity select clamp has-nan fill iota reduce conv-reduce transpose gather scatter slice update-slice one-hot loss argmax argmin inv-std-dev compare-swap histogram loss-scale uniform bernoulli normal truncated-normal dropout set-seed matmul conv pool sparse-fc softmax layer-norm model asm qr-task qr total list targets batch check diff schema completions help" -f -a "argmin" -d 'The index of a row\'s smallest value'
complete -c ipucost -n "__fish_ipucost_using_subcommand help; and not __fish_seen_subcommand_from vertex unary binary cast scaled-add nonlinearity select clamp has-nan fill iota reduce conv-reduce transpose gather scatter slice update-slice one-hot loss argmax argmin inv-std-dev compare-swap histogram loss-scale uniform bernoulli normal truncated-normal dropout set-seed matmul conv pool sparse-fc softmax layer-norm model asm qr-task qr total list targets batch check diff schema completions help" -f -a "inv-std-dev" -d 'A norm\'s inverse standard deviations'
complete -c ipucost -n "__fish_ipucost_using_subcommand help; and not __fish_seen_subcommand_from vertex unary binary cast scaled-add nonlinearity select clamp has-nan fill iota reduce conv-reduce transpose gather scatter slice update-slice one-hot loss argmax argmin inv-std-dev compare-swap histogram loss-scale uniform bernoulli normal truncated-normal dropout set-seed matmul conv pool sparse-fc softmax layer-norm model asm qr-task qr total list targets batch check diff schema completions help" -f -a "compare-swap" -d 'One step of a bitonic sort'
complete -c ipucost -n "__fish_ipucost_using_subcommand help; and not __fish_seen_subcommand_from vertex unary binary cast scaled-add nonlinearity select clamp has-nan fill iota reduce conv-reduce transpose gather scatter slice update-slice one-hot loss argmax argmin inv-std-dev compare-swap histogram loss-scale uniform bernoulli normal truncated-normal dropout set-seed matmul conv pool sparse-fc softmax layer-norm model asm qr-task qr total list targets batch check diff schema completions help" -f -a "histogram" -d 'Cost and counts of a popops histogram'
complete -c ipucost -n "__fish_ipucost_using_subcommand help; and not __fish_seen_subcommand_from vertex unary binary cast scaled-add nonlinearity select clamp has-nan fill iota reduce conv-reduce transpose gather scatter slice update-slice one-hot loss argmax argmin inv-std-dev compare-swap histogram loss-scale uniform bernoulli normal truncated-normal dropout set-seed matmul conv pool sparse-fc softmax layer-norm model asm qr-task qr total list targets batch check diff schema completions help" -f -a "loss-scale" -d 'The loss scale for a dump of gradients, and what it loses'
complete -c ipucost -n "__fish_ipucost_using_subcommand help; and not __fish_seen_subcommand_from vertex unary binary cast scaled-add nonlinearity select clamp has-nan fill iota reduce conv-reduce transpose gather scatter slice update-slice one-hot loss argmax argmin inv-std-dev compare-swap histogram loss-scale uniform bernoulli normal truncated-normal dropout set-seed matmul conv pool sparse-fc softmax layer-norm model asm qr-task qr total list targets batch check diff schema completions help" -f -a "uniform" -d 'Cost and values of poprand\'s uniform'
complete -c ipucost -n "__fish_ipucost_using_subcommand help; and not __fish_seen_subcommand_from vertex unary binary cast scaled-add nonlinearity select clamp has-nan fill iota reduce conv-reduce transpose gather scatter slice update-slice one-hot loss argmax argmin inv-std-dev compare-swap histogram loss-scale uniform bernoulli normal truncated-normal dropout set-seed matmul conv pool sparse-fc softmax layer-norm model asm qr-task qr total list targets batch check diff schema completions help" -f -a "bernoulli" -d 'Cost and values of poprand\'s Bernoulli'
complete -c ipucost -n "__fish_ipucost_using_subcommand help; and not __fish_seen_subcommand_from vertex unary binary cast scaled-add nonlinearity select clamp has-nan fill iota reduce conv-reduce transpose gather scatter slice update-slice one-hot loss argmax argmin inv-std-dev compare-swap histogram loss-scale uniform bernoulli normal truncated-normal dropout set-seed matmul conv pool sparse-fc softmax layer-norm model asm qr-task qr total list targets batch check diff schema completions help" -f -a "normal" -d 'Cost and values of poprand\'s normal'
complete -c ipucost -n "__fish_ipucost_using_subcommand help; and not __fish_seen_subcommand_from vertex unary binary cast scaled-add nonlinearity select clamp has-nan fill iota reduce conv-reduce transpose gather scatter slice update-slice one-hot loss argmax argmin inv-std-dev compare-swap histogram loss-scale uniform bernoulli normal truncated-normal dropout set-seed matmul conv pool sparse-fc softmax layer-norm model asm qr-task qr total list targets batch check diff schema completions help" -f -a "truncated-normal" -d 'Cost and values of poprand\'s truncated normal'
complete -c ipucost -n "__fish_ipucost_using_subcommand help; and not __fish_seen_subcommand_from vertex unary binary cast scaled-add nonlinearity select clamp has-nan fill iota reduce conv-reduce transpose gather scatter slice update-slice one-hot loss argmax argmin inv-std-dev compare-swap histogram loss-scale uniform bernoulli normal truncated-normal dropout set-seed matmul conv pool sparse-fc softmax layer-norm model asm qr-task qr total list targets batch check diff schema completions help" -f -a "dropout" -d 'Cost and values of poprand\'s dropout, of a file or of ones'
complete -c ipucost -n "__fish_ipucost_using_subcommand help; and not __fish_seen_subcommand_from vertex unary binary cast scaled-add nonlinearity select clamp has-nan fill iota reduce conv-reduce transpose gather scatter slice update-slice one-hot loss argmax argmin inv-std-dev compare-swap histogram loss-scale uniform bernoulli normal truncated-normal dropout set-seed matmul conv pool sparse-fc softmax layer-norm model asm qr-task qr total list targets batch check diff schema completions help" -f -a "set-seed" -d 'Cost of seeding the generators, and their states'
complete -c ipucost -n "__fish_ipucost_using_subcommand help; and not __fish_seen_subcommand_from vertex unary binary cast scaled-add nonlinearity select clamp has-nan fill iota reduce conv-reduce transpose gather scatter slice update-slice one-hot loss argmax argmin inv-std-dev compare-swap histogram loss-scale uniform bernoulli normal truncated-normal dropout set-seed matmul conv pool sparse-fc softmax layer-norm model asm qr-task qr total list targets batch check diff schema completions help" -f -a "matmul" -d 'PopLibs\' plan for a dense matrix product, and its cost'
complete -c ipucost -n "__fish_ipucost_using_subcommand help; and not __fish_seen_subcommand_from vertex unary binary cast scaled-add nonlinearity select clamp has-nan fill iota reduce conv-reduce transpose gather scatter slice update-slice one-hot loss argmax argmin inv-std-dev compare-swap histogram loss-scale uniform bernoulli normal truncated-normal dropout set-seed matmul conv pool sparse-fc softmax layer-norm model asm qr-task qr total list targets batch check diff schema completions help" -f -a "conv" -d 'PopLibs\' plan for a convolution, and its cost'
complete -c ipucost -n "__fish_ipucost_using_subcommand help; and not __fish_seen_subcommand_from vertex unary binary cast scaled-add nonlinearity select clamp has-nan fill iota reduce conv-reduce transpose gather scatter slice update-slice one-hot loss argmax argmin inv-std-dev compare-swap histogram loss-scale uniform bernoulli normal truncated-normal dropout set-seed matmul conv pool sparse-fc softmax layer-norm model asm qr-task qr total list targets batch check diff schema completions help" -f -a "pool" -d 'A max or average pooling layer, by our model'
complete -c ipucost -n "__fish_ipucost_using_subcommand help; and not __fish_seen_subcommand_from vertex unary binary cast scaled-add nonlinearity select clamp has-nan fill iota reduce conv-reduce transpose gather scatter slice update-slice one-hot loss argmax argmin inv-std-dev compare-swap histogram loss-scale uniform bernoulli normal truncated-normal dropout set-seed matmul conv pool sparse-fc softmax layer-norm model asm qr-task qr total list targets batch check diff schema completions help" -f -a "sparse-fc" -d 'PopLibs\' plan for a sparse fully connected layer'
complete -c ipucost -n "__fish_ipucost_using_subcommand help; and not __fish_seen_subcommand_from vertex unary binary cast scaled-add nonlinearity select clamp has-nan fill iota reduce conv-reduce transpose gather scatter slice update-slice one-hot loss argmax argmin inv-std-dev compare-swap histogram loss-scale uniform bernoulli normal truncated-normal dropout set-seed matmul conv pool sparse-fc softmax layer-norm model asm qr-task qr total list targets batch check diff schema completions help" -f -a "softmax" -d 'A softmax over each row, as the sum of its vertices'
complete -c ipucost -n "__fish_ipucost_using_subcommand help; and not __fish_seen_subcommand_from vertex unary binary cast scaled-add nonlinearity select clamp has-nan fill iota reduce conv-reduce transpose gather scatter slice update-slice one-hot loss argmax argmin inv-std-dev compare-swap histogram loss-scale uniform bernoulli normal truncated-normal dropout set-seed matmul conv pool sparse-fc softmax layer-norm model asm qr-task qr total list targets batch check diff schema completions help" -f -a "layer-norm" -d 'A layer norm or an RMS norm, as the sum of its vertices'
complete -c ipucost -n "__fish_ipucost_using_subcommand help; and not __fish_seen_subcommand_from vertex unary binary cast scaled-add nonlinearity select clamp has-nan fill iota reduce conv-reduce transpose gather scatter slice update-slice one-hot loss argmax argmin inv-std-dev compare-swap histogram loss-scale uniform bernoulli normal truncated-normal dropout set-seed matmul conv pool sparse-fc softmax layer-norm model asm qr-task qr total list targets batch check diff schema completions help" -f -a "model" -d 'Whether a whole model fits, on how many chips, and how fast'
complete -c ipucost -n "__fish_ipucost_using_subcommand help; and not __fish_seen_subcommand_from vertex unary binary cast scaled-add nonlinearity select clamp has-nan fill iota reduce conv-reduce transpose gather scatter slice update-slice one-hot loss argmax argmin inv-std-dev compare-swap histogram loss-scale uniform bernoulli normal truncated-normal dropout set-seed matmul conv pool sparse-fc softmax layer-norm model asm qr-task qr total list targets batch check diff schema completions help" -f -a "asm" -d 'Assemble your own kernel, and run it on a model of a tile'
complete -c ipucost -n "__fish_ipucost_using_subcommand help; and not __fish_seen_subcommand_from vertex unary binary cast scaled-add nonlinearity select clamp has-nan fill iota reduce conv-reduce transpose gather scatter slice update-slice one-hot loss argmax argmin inv-std-dev compare-swap histogram loss-scale uniform bernoulli normal truncated-normal dropout set-seed matmul conv pool sparse-fc softmax layer-norm model asm qr-task qr total list targets batch check diff schema completions help" -f -a "qr-task" -d 'Flops of one GPUQREngine task, and its residual'
complete -c ipucost -n "__fish_ipucost_using_subcommand help; and not __fish_seen_subcommand_from vertex unary binary cast scaled-add nonlinearity select clamp has-nan fill iota reduce conv-reduce transpose gather scatter slice update-slice one-hot loss argmax argmin inv-std-dev compare-swap histogram loss-scale uniform bernoulli normal truncated-normal dropout set-seed matmul conv pool sparse-fc softmax layer-norm model asm qr-task qr total list targets batch check diff schema completions help" -f -a "qr" -d 'GPUQREngine\'s QR of a front or a sparse matrix, and its R'
complete -c ipucost -n "__fish_ipucost_using_subcommand help; and not __fish_seen_subcommand_from vertex unary binary cast scaled-add nonlinearity select clamp has-nan fill iota reduce conv-reduce transpose gather scatter slice update-slice one-hot loss argmax argmin inv-std-dev compare-swap histogram loss-scale uniform bernoulli normal truncated-normal dropout set-seed matmul conv pool sparse-fc softmax layer-norm model asm qr-task qr total list targets batch check diff schema completions help" -f -a "total" -d 'The sum of a file\'s cases, each times its repeat'
complete -c ipucost -n "__fish_ipucost_using_subcommand help; and not __fish_seen_subcommand_from vertex unary binary cast scaled-add nonlinearity select clamp has-nan fill iota reduce conv-reduce transpose gather scatter slice update-slice one-hot loss argmax argmin inv-std-dev compare-swap histogram loss-scale uniform bernoulli normal truncated-normal dropout set-seed matmul conv pool sparse-fc softmax layer-norm model asm qr-task qr total list targets batch check diff schema completions help" -f -a "list" -d 'The families, or the names that match a pattern'
complete -c ipucost -n "__fish_ipucost_using_subcommand help; and not __fish_seen_subcommand_from vertex unary binary cast scaled-add nonlinearity select clamp has-nan fill iota reduce conv-reduce transpose gather scatter slice update-slice one-hot loss argmax argmin inv-std-dev compare-swap histogram loss-scale uniform bernoulli normal truncated-normal dropout set-seed matmul conv pool sparse-fc softmax layer-norm model asm qr-task qr total list targets batch check diff schema completions help" -f -a "targets" -d 'Every target, with its parameters'
complete -c ipucost -n "__fish_ipucost_using_subcommand help; and not __fish_seen_subcommand_from vertex unary binary cast scaled-add nonlinearity select clamp has-nan fill iota reduce conv-reduce transpose gather scatter slice update-slice one-hot loss argmax argmin inv-std-dev compare-swap histogram loss-scale uniform bernoulli normal truncated-normal dropout set-seed matmul conv pool sparse-fc softmax layer-norm model asm qr-task qr total list targets batch check diff schema completions help" -f -a "batch" -d 'A record for each request in a file of JSON Lines'
complete -c ipucost -n "__fish_ipucost_using_subcommand help; and not __fish_seen_subcommand_from vertex unary binary cast scaled-add nonlinearity select clamp has-nan fill iota reduce conv-reduce transpose gather scatter slice update-slice one-hot loss argmax argmin inv-std-dev compare-swap histogram loss-scale uniform bernoulli normal truncated-normal dropout set-seed matmul conv pool sparse-fc softmax layer-norm model asm qr-task qr total list targets batch check diff schema completions help" -f -a "check" -d 'Hold a file\'s cases to their budgets and a baseline'
complete -c ipucost -n "__fish_ipucost_using_subcommand help; and not __fish_seen_subcommand_from vertex unary binary cast scaled-add nonlinearity select clamp has-nan fill iota reduce conv-reduce transpose gather scatter slice update-slice one-hot loss argmax argmin inv-std-dev compare-swap histogram loss-scale uniform bernoulli normal truncated-normal dropout set-seed matmul conv pool sparse-fc softmax layer-norm model asm qr-task qr total list targets batch check diff schema completions help" -f -a "diff" -d 'What changed between two saved records, and why'
complete -c ipucost -n "__fish_ipucost_using_subcommand help; and not __fish_seen_subcommand_from vertex unary binary cast scaled-add nonlinearity select clamp has-nan fill iota reduce conv-reduce transpose gather scatter slice update-slice one-hot loss argmax argmin inv-std-dev compare-swap histogram loss-scale uniform bernoulli normal truncated-normal dropout set-seed matmul conv pool sparse-fc softmax layer-norm model asm qr-task qr total list targets batch check diff schema completions help" -f -a "schema" -d 'The JSON Schema of a record'
complete -c ipucost -n "__fish_ipucost_using_subcommand help; and not __fish_seen_subcommand_from vertex unary binary cast scaled-add nonlinearity select clamp has-nan fill iota reduce conv-reduce transpose gather scatter slice update-slice one-hot loss argmax argmin inv-std-dev compare-swap histogram loss-scale uniform bernoulli normal truncated-normal dropout set-seed matmul conv pool sparse-fc softmax layer-norm model asm qr-task qr total list targets batch check diff schema completions help" -f -a "completions" -d 'A completion script for a shell'
complete -c ipucost -n "__fish_ipucost_using_subcommand help; and not __fish_seen_subcommand_from vertex unary binary cast scaled-add nonlinearity select clamp has-nan fill iota reduce conv-reduce transpose gather scatter slice update-slice one-hot loss argmax argmin inv-std-dev compare-swap histogram loss-scale uniform bernoulli normal truncated-normal dropout set-seed matmul conv pool sparse-fc softmax layer-norm model asm qr-task qr total list targets batch check diff schema completions help" -f -a "help" -d 'Print this message or the help of the given subcommand(s)'
