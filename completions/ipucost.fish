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
complete -c ipucost -n "__fish_ipucost_needs_command" -f -a "histogram" -d 'Cost and counts of a popops histogram'
complete -c ipucost -n "__fish_ipucost_needs_command" -f -a "uniform" -d 'Cost and values of poprand\'s uniform'
complete -c ipucost -n "__fish_ipucost_needs_command" -f -a "bernoulli" -d 'Cost and values of poprand\'s Bernoulli'
complete -c ipucost -n "__fish_ipucost_needs_command" -f -a "normal" -d 'Cost and values of poprand\'s normal'
complete -c ipucost -n "__fish_ipucost_needs_command" -f -a "truncated-normal" -d 'Cost and values of poprand\'s truncated normal'
complete -c ipucost -n "__fish_ipucost_needs_command" -f -a "dropout" -d 'Cost and values of poprand\'s dropout, of a file or of ones'
complete -c ipucost -n "__fish_ipucost_needs_command" -f -a "set-seed" -d 'Cost of seeding the generators, and their states'
complete -c ipucost -n "__fish_ipucost_needs_command" -f -a "sparse-fc" -d 'Flops, bytes and cycles of a sparse fully connected layer'
complete -c ipucost -n "__fish_ipucost_needs_command" -f -a "qr-task" -d 'Flops of one GPUQREngine task, and its residual'
complete -c ipucost -n "__fish_ipucost_needs_command" -f -a "qr" -d 'GPUQREngine\'s schedule for one dense front, and its R'
complete -c ipucost -n "__fish_ipucost_needs_command" -f -a "list" -d 'The families, or the names that match a pattern'
complete -c ipucost -n "__fish_ipucost_needs_command" -f -a "targets" -d 'Every target, with its parameters'
complete -c ipucost -n "__fish_ipucost_needs_command" -f -a "batch" -d 'A record for each request in a file of JSON Lines'
complete -c ipucost -n "__fish_ipucost_needs_command" -f -a "check" -d 'Hold a file\'s cases to their budgets and a baseline'
complete -c ipucost -n "__fish_ipucost_needs_command" -f -a "schema" -d 'The JSON Schema of a record'
complete -c ipucost -n "__fish_ipucost_needs_command" -f -a "completions" -d 'A completion script for a shell'
complete -c ipucost -n "__fish_ipucost_needs_command" -f -a "help" -d 'Print this message or the help of the given subcommand(s)'
complete -c ipucost -n "__fish_ipucost_using_subcommand vertex" -l bins -d 'Even bins; the two at the ends are open [default: 16]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand vertex" -l range -d 'The range of the even bins [default: that of the data]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand vertex" -l limits -d 'The limits between bins, instead of even bins; 2^-14 and 1/64 are numbers too' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand vertex" -l split -d 'How a tile\'s workers share the work [default: auto]' -r -f -a "auto\t''
by-limit\t''
by-data\t''
2d\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand vertex" -l misalign -d 'Elements by which the data starts past an 8-byte boundary [default: 0]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand vertex" -l type -d 'Element type [default: float, or half for an f16 file]' -r -f -a "half\t''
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
complete -c ipucost -n "__fish_ipucost_using_subcommand vertex" -l input -d 'Read .npy, .npz, .safetensors, .bin, .mtx, .csv, .tsv or .txt, perhaps .gz; - is standard input' -r -F
complete -c ipucost -n "__fish_ipucost_using_subcommand vertex" -l tensor -d 'The tensor of a .safetensors or .npz file' -r -f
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
complete -c ipucost -n "__fish_ipucost_using_subcommand vertex" -l model -d 'Which model gives `cycles`: PopLibs\' estimator, or a count of its assembly [default: poplibs]' -r -f -a "poplibs\t''
counted\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand vertex" -l min -d 'The smallest value [default: 0; for int, the smallest int]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand vertex" -l max -d 'The largest value [default: 1; for int, the largest int]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand vertex" -l prob -d 'The chance of a 1 [default: 0.5]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand vertex" -l mean -d 'The mean [default: 0]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand vertex" -l std-dev -d 'The standard deviation [default: 1]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand vertex" -l alpha -d 'Keep values within this many standard deviations [default: 2]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand vertex" -l iterations -d 'Retries before a value is set to the mean [default: from alpha]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand vertex" -l keep-prob -d 'The chance that an element is kept [default: 0.5]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand vertex" -l scale -d 'Multiplies the elements that are kept [default: 1 / keep-prob]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand vertex" -l budget -d 'Exit with 3 if a metric is above N, such as cycles=50k; may be repeated' -r -f -a "cycles\t''
poplibs_cycles\t''
counted_cycles\t''
flops\t''
seconds\t''
tile_bytes\t''
tiles_used\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand vertex" -l sweep -d 'Vary a flag: type=half,float or bins=2..64:2 or elems=1Ki..64Ki:x2; may be repeated' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand vertex" -l threads -d 'The most threads for the kernel [default: one per core]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand vertex" -l simd -d 'The instruction set for the kernel' -r -f -a "auto\t''
avx512\t''
avx2\t''
neon\t''
scalar\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand vertex" -l output -d 'Write the kernel\'s values as .npy, .bin or .csv' -r -F
complete -c ipucost -n "__fish_ipucost_using_subcommand vertex" -l compare -d 'Exit with 3 unless this file holds the kernel\'s values' -r -F
complete -c ipucost -n "__fish_ipucost_using_subcommand vertex" -l rtol -d 'Relative tolerance of --compare [default: 0]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand vertex" -l atol -d 'Absolute tolerance of --compare [default: 0]' -r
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
tiles_used\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand vertex" -l plot -d 'Draw a sweep, the kernel\'s output or a QR schedule' -r -F
complete -c ipucost -n "__fish_ipucost_using_subcommand vertex" -l abs -d 'Count magnitudes'
complete -c ipucost -n "__fish_ipucost_using_subcommand vertex" -l skip-missing -d 'Leave out a text file\'s empty and NA cells, which are otherwise NaN'
complete -c ipucost -n "__fish_ipucost_using_subcommand vertex" -l half -d 'The same as --type half'
complete -c ipucost -n "__fish_ipucost_using_subcommand vertex" -l float -d 'The same as --type float'
complete -c ipucost -n "__fish_ipucost_using_subcommand vertex" -l int -d 'The same as --type int'
complete -c ipucost -n "__fish_ipucost_using_subcommand vertex" -l header -d 'The first row of a text file names its columns'
complete -c ipucost -n "__fish_ipucost_using_subcommand vertex" -l no-header -d 'The first row of a text file is data'
complete -c ipucost -n "__fish_ipucost_using_subcommand vertex" -l no-comments -d 'A line of a text file that starts with # is a row'
complete -c ipucost -n "__fish_ipucost_using_subcommand vertex" -l explain -d 'Show where the cost comes from'
complete -c ipucost -n "__fish_ipucost_using_subcommand vertex" -l estimate-only -d 'Do not run the kernel'
complete -c ipucost -n "__fish_ipucost_using_subcommand vertex" -l run -d 'Run the kernel, even for large work or many requests'
complete -c ipucost -n "__fish_ipucost_using_subcommand vertex" -l json -d 'The same as --format json'
complete -c ipucost -n "__fish_ipucost_using_subcommand vertex" -s h -l help -d 'Print help'
complete -c ipucost -n "__fish_ipucost_using_subcommand histogram" -l bins -d 'Even bins; the two at the ends are open [default: 16]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand histogram" -l range -d 'The range of the even bins [default: that of the data]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand histogram" -l limits -d 'The limits between bins, instead of even bins; 2^-14 and 1/64 are numbers too' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand histogram" -l split -d 'How a tile\'s workers share the work [default: auto]' -r -f -a "auto\t''
by-limit\t''
by-data\t''
2d\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand histogram" -l misalign -d 'Elements by which the data starts past an 8-byte boundary [default: 0]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand histogram" -l type -d 'Element type [default: float, or half for an f16 file]' -r -f -a "half\t''
float\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand histogram" -l elems -d 'Elements: a count such as 4096, 4Ki or 1.5M, or a shape such as 32x128' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand histogram" -l input -d 'Read .npy, .npz, .safetensors, .bin, .mtx, .csv, .tsv or .txt, perhaps .gz; - is standard input' -r -F
complete -c ipucost -n "__fish_ipucost_using_subcommand histogram" -l tensor -d 'The tensor of a .safetensors or .npz file' -r -f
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
complete -c ipucost -n "__fish_ipucost_using_subcommand histogram" -l model -d 'Which model gives `cycles`: PopLibs\' estimator, or a count of its assembly [default: poplibs]' -r -f -a "poplibs\t''
counted\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand histogram" -l budget -d 'Exit with 3 if a metric is above N, such as cycles=50k; may be repeated' -r -f -a "cycles\t''
poplibs_cycles\t''
counted_cycles\t''
flops\t''
seconds\t''
tile_bytes\t''
tiles_used\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand histogram" -l sweep -d 'Vary a flag: type=half,float or bins=2..64:2 or elems=1Ki..64Ki:x2; may be repeated' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand histogram" -l threads -d 'The most threads for the kernel [default: one per core]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand histogram" -l simd -d 'The instruction set for the kernel' -r -f -a "auto\t''
avx512\t''
avx2\t''
neon\t''
scalar\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand histogram" -l output -d 'Write the kernel\'s values as .npy, .bin or .csv' -r -F
complete -c ipucost -n "__fish_ipucost_using_subcommand histogram" -l compare -d 'Exit with 3 unless this file holds the kernel\'s values' -r -F
complete -c ipucost -n "__fish_ipucost_using_subcommand histogram" -l rtol -d 'Relative tolerance of --compare [default: 0]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand histogram" -l atol -d 'Absolute tolerance of --compare [default: 0]' -r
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
tiles_used\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand histogram" -l plot -d 'Draw a sweep, the kernel\'s output or a QR schedule' -r -F
complete -c ipucost -n "__fish_ipucost_using_subcommand histogram" -l abs -d 'Count magnitudes'
complete -c ipucost -n "__fish_ipucost_using_subcommand histogram" -l skip-missing -d 'Leave out a text file\'s empty and NA cells, which are otherwise NaN'
complete -c ipucost -n "__fish_ipucost_using_subcommand histogram" -l half -d 'The same as --type half'
complete -c ipucost -n "__fish_ipucost_using_subcommand histogram" -l float -d 'The same as --type float'
complete -c ipucost -n "__fish_ipucost_using_subcommand histogram" -l int -d 'The same as --type int'
complete -c ipucost -n "__fish_ipucost_using_subcommand histogram" -l header -d 'The first row of a text file names its columns'
complete -c ipucost -n "__fish_ipucost_using_subcommand histogram" -l no-header -d 'The first row of a text file is data'
complete -c ipucost -n "__fish_ipucost_using_subcommand histogram" -l no-comments -d 'A line of a text file that starts with # is a row'
complete -c ipucost -n "__fish_ipucost_using_subcommand histogram" -l explain -d 'Show where the cost comes from'
complete -c ipucost -n "__fish_ipucost_using_subcommand histogram" -l estimate-only -d 'Do not run the kernel'
complete -c ipucost -n "__fish_ipucost_using_subcommand histogram" -l run -d 'Run the kernel, even for large work or many requests'
complete -c ipucost -n "__fish_ipucost_using_subcommand histogram" -l json -d 'The same as --format json'
complete -c ipucost -n "__fish_ipucost_using_subcommand histogram" -s h -l help -d 'Print help'
complete -c ipucost -n "__fish_ipucost_using_subcommand uniform" -l min -d 'The smallest value [default: 0; for int, the smallest int]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand uniform" -l max -d 'The largest value [default: 1; for int, the largest int]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand uniform" -l type -d 'Element type [default: float, or half for an f16 file]' -r -f -a "half\t''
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
complete -c ipucost -n "__fish_ipucost_using_subcommand uniform" -l model -d 'Which model gives `cycles`: PopLibs\' estimator, or a count of its assembly [default: poplibs]' -r -f -a "poplibs\t''
counted\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand uniform" -l budget -d 'Exit with 3 if a metric is above N, such as cycles=50k; may be repeated' -r -f -a "cycles\t''
poplibs_cycles\t''
counted_cycles\t''
flops\t''
seconds\t''
tile_bytes\t''
tiles_used\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand uniform" -l sweep -d 'Vary a flag: type=half,float or bins=2..64:2 or elems=1Ki..64Ki:x2; may be repeated' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand uniform" -l threads -d 'The most threads for the kernel [default: one per core]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand uniform" -l simd -d 'The instruction set for the kernel' -r -f -a "auto\t''
avx512\t''
avx2\t''
neon\t''
scalar\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand uniform" -l output -d 'Write the kernel\'s values as .npy, .bin or .csv' -r -F
complete -c ipucost -n "__fish_ipucost_using_subcommand uniform" -l compare -d 'Exit with 3 unless this file holds the kernel\'s values' -r -F
complete -c ipucost -n "__fish_ipucost_using_subcommand uniform" -l rtol -d 'Relative tolerance of --compare [default: 0]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand uniform" -l atol -d 'Absolute tolerance of --compare [default: 0]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand uniform" -l tensor -d 'The tensor of a .safetensors or .npz file' -r -f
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
tiles_used\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand uniform" -l plot -d 'Draw a sweep, the kernel\'s output or a QR schedule' -r -F
complete -c ipucost -n "__fish_ipucost_using_subcommand uniform" -l half -d 'The same as --type half'
complete -c ipucost -n "__fish_ipucost_using_subcommand uniform" -l float -d 'The same as --type float'
complete -c ipucost -n "__fish_ipucost_using_subcommand uniform" -l int -d 'The same as --type int'
complete -c ipucost -n "__fish_ipucost_using_subcommand uniform" -l explain -d 'Show where the cost comes from'
complete -c ipucost -n "__fish_ipucost_using_subcommand uniform" -l estimate-only -d 'Do not run the kernel'
complete -c ipucost -n "__fish_ipucost_using_subcommand uniform" -l run -d 'Run the kernel, even for large work or many requests'
complete -c ipucost -n "__fish_ipucost_using_subcommand uniform" -l header -d 'The first row of a text file names its columns'
complete -c ipucost -n "__fish_ipucost_using_subcommand uniform" -l no-header -d 'The first row of a text file is data'
complete -c ipucost -n "__fish_ipucost_using_subcommand uniform" -l no-comments -d 'A line of a text file that starts with # is a row'
complete -c ipucost -n "__fish_ipucost_using_subcommand uniform" -l json -d 'The same as --format json'
complete -c ipucost -n "__fish_ipucost_using_subcommand uniform" -s h -l help -d 'Print help'
complete -c ipucost -n "__fish_ipucost_using_subcommand bernoulli" -l prob -d 'The chance of a 1 [default: 0.5]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand bernoulli" -l type -d 'Element type [default: float, or half for an f16 file]' -r -f -a "half\t''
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
complete -c ipucost -n "__fish_ipucost_using_subcommand bernoulli" -l model -d 'Which model gives `cycles`: PopLibs\' estimator, or a count of its assembly [default: poplibs]' -r -f -a "poplibs\t''
counted\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand bernoulli" -l budget -d 'Exit with 3 if a metric is above N, such as cycles=50k; may be repeated' -r -f -a "cycles\t''
poplibs_cycles\t''
counted_cycles\t''
flops\t''
seconds\t''
tile_bytes\t''
tiles_used\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand bernoulli" -l sweep -d 'Vary a flag: type=half,float or bins=2..64:2 or elems=1Ki..64Ki:x2; may be repeated' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand bernoulli" -l threads -d 'The most threads for the kernel [default: one per core]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand bernoulli" -l simd -d 'The instruction set for the kernel' -r -f -a "auto\t''
avx512\t''
avx2\t''
neon\t''
scalar\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand bernoulli" -l output -d 'Write the kernel\'s values as .npy, .bin or .csv' -r -F
complete -c ipucost -n "__fish_ipucost_using_subcommand bernoulli" -l compare -d 'Exit with 3 unless this file holds the kernel\'s values' -r -F
complete -c ipucost -n "__fish_ipucost_using_subcommand bernoulli" -l rtol -d 'Relative tolerance of --compare [default: 0]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand bernoulli" -l atol -d 'Absolute tolerance of --compare [default: 0]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand bernoulli" -l tensor -d 'The tensor of a .safetensors or .npz file' -r -f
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
tiles_used\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand bernoulli" -l plot -d 'Draw a sweep, the kernel\'s output or a QR schedule' -r -F
complete -c ipucost -n "__fish_ipucost_using_subcommand bernoulli" -l half -d 'The same as --type half'
complete -c ipucost -n "__fish_ipucost_using_subcommand bernoulli" -l float -d 'The same as --type float'
complete -c ipucost -n "__fish_ipucost_using_subcommand bernoulli" -l int -d 'The same as --type int'
complete -c ipucost -n "__fish_ipucost_using_subcommand bernoulli" -l explain -d 'Show where the cost comes from'
complete -c ipucost -n "__fish_ipucost_using_subcommand bernoulli" -l estimate-only -d 'Do not run the kernel'
complete -c ipucost -n "__fish_ipucost_using_subcommand bernoulli" -l run -d 'Run the kernel, even for large work or many requests'
complete -c ipucost -n "__fish_ipucost_using_subcommand bernoulli" -l header -d 'The first row of a text file names its columns'
complete -c ipucost -n "__fish_ipucost_using_subcommand bernoulli" -l no-header -d 'The first row of a text file is data'
complete -c ipucost -n "__fish_ipucost_using_subcommand bernoulli" -l no-comments -d 'A line of a text file that starts with # is a row'
complete -c ipucost -n "__fish_ipucost_using_subcommand bernoulli" -l json -d 'The same as --format json'
complete -c ipucost -n "__fish_ipucost_using_subcommand bernoulli" -s h -l help -d 'Print help'
complete -c ipucost -n "__fish_ipucost_using_subcommand normal" -l mean -d 'The mean [default: 0]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand normal" -l std-dev -d 'The standard deviation [default: 1]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand normal" -l type -d 'Element type [default: float, or half for an f16 file]' -r -f -a "half\t''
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
complete -c ipucost -n "__fish_ipucost_using_subcommand normal" -l model -d 'Which model gives `cycles`: PopLibs\' estimator, or a count of its assembly [default: poplibs]' -r -f -a "poplibs\t''
counted\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand normal" -l budget -d 'Exit with 3 if a metric is above N, such as cycles=50k; may be repeated' -r -f -a "cycles\t''
poplibs_cycles\t''
counted_cycles\t''
flops\t''
seconds\t''
tile_bytes\t''
tiles_used\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand normal" -l sweep -d 'Vary a flag: type=half,float or bins=2..64:2 or elems=1Ki..64Ki:x2; may be repeated' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand normal" -l threads -d 'The most threads for the kernel [default: one per core]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand normal" -l simd -d 'The instruction set for the kernel' -r -f -a "auto\t''
avx512\t''
avx2\t''
neon\t''
scalar\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand normal" -l output -d 'Write the kernel\'s values as .npy, .bin or .csv' -r -F
complete -c ipucost -n "__fish_ipucost_using_subcommand normal" -l compare -d 'Exit with 3 unless this file holds the kernel\'s values' -r -F
complete -c ipucost -n "__fish_ipucost_using_subcommand normal" -l rtol -d 'Relative tolerance of --compare [default: 0]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand normal" -l atol -d 'Absolute tolerance of --compare [default: 0]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand normal" -l tensor -d 'The tensor of a .safetensors or .npz file' -r -f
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
tiles_used\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand normal" -l plot -d 'Draw a sweep, the kernel\'s output or a QR schedule' -r -F
complete -c ipucost -n "__fish_ipucost_using_subcommand normal" -l half -d 'The same as --type half'
complete -c ipucost -n "__fish_ipucost_using_subcommand normal" -l float -d 'The same as --type float'
complete -c ipucost -n "__fish_ipucost_using_subcommand normal" -l int -d 'The same as --type int'
complete -c ipucost -n "__fish_ipucost_using_subcommand normal" -l explain -d 'Show where the cost comes from'
complete -c ipucost -n "__fish_ipucost_using_subcommand normal" -l estimate-only -d 'Do not run the kernel'
complete -c ipucost -n "__fish_ipucost_using_subcommand normal" -l run -d 'Run the kernel, even for large work or many requests'
complete -c ipucost -n "__fish_ipucost_using_subcommand normal" -l header -d 'The first row of a text file names its columns'
complete -c ipucost -n "__fish_ipucost_using_subcommand normal" -l no-header -d 'The first row of a text file is data'
complete -c ipucost -n "__fish_ipucost_using_subcommand normal" -l no-comments -d 'A line of a text file that starts with # is a row'
complete -c ipucost -n "__fish_ipucost_using_subcommand normal" -l json -d 'The same as --format json'
complete -c ipucost -n "__fish_ipucost_using_subcommand normal" -s h -l help -d 'Print help'
complete -c ipucost -n "__fish_ipucost_using_subcommand truncated-normal" -l mean -d 'The mean [default: 0]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand truncated-normal" -l std-dev -d 'The standard deviation [default: 1]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand truncated-normal" -l alpha -d 'Keep values within this many standard deviations [default: 2]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand truncated-normal" -l iterations -d 'Retries before a value is set to the mean [default: from alpha]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand truncated-normal" -l type -d 'Element type [default: float, or half for an f16 file]' -r -f -a "half\t''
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
complete -c ipucost -n "__fish_ipucost_using_subcommand truncated-normal" -l model -d 'Which model gives `cycles`: PopLibs\' estimator, or a count of its assembly [default: poplibs]' -r -f -a "poplibs\t''
counted\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand truncated-normal" -l budget -d 'Exit with 3 if a metric is above N, such as cycles=50k; may be repeated' -r -f -a "cycles\t''
poplibs_cycles\t''
counted_cycles\t''
flops\t''
seconds\t''
tile_bytes\t''
tiles_used\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand truncated-normal" -l sweep -d 'Vary a flag: type=half,float or bins=2..64:2 or elems=1Ki..64Ki:x2; may be repeated' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand truncated-normal" -l threads -d 'The most threads for the kernel [default: one per core]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand truncated-normal" -l simd -d 'The instruction set for the kernel' -r -f -a "auto\t''
avx512\t''
avx2\t''
neon\t''
scalar\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand truncated-normal" -l output -d 'Write the kernel\'s values as .npy, .bin or .csv' -r -F
complete -c ipucost -n "__fish_ipucost_using_subcommand truncated-normal" -l compare -d 'Exit with 3 unless this file holds the kernel\'s values' -r -F
complete -c ipucost -n "__fish_ipucost_using_subcommand truncated-normal" -l rtol -d 'Relative tolerance of --compare [default: 0]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand truncated-normal" -l atol -d 'Absolute tolerance of --compare [default: 0]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand truncated-normal" -l tensor -d 'The tensor of a .safetensors or .npz file' -r -f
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
tiles_used\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand truncated-normal" -l plot -d 'Draw a sweep, the kernel\'s output or a QR schedule' -r -F
complete -c ipucost -n "__fish_ipucost_using_subcommand truncated-normal" -l half -d 'The same as --type half'
complete -c ipucost -n "__fish_ipucost_using_subcommand truncated-normal" -l float -d 'The same as --type float'
complete -c ipucost -n "__fish_ipucost_using_subcommand truncated-normal" -l int -d 'The same as --type int'
complete -c ipucost -n "__fish_ipucost_using_subcommand truncated-normal" -l explain -d 'Show where the cost comes from'
complete -c ipucost -n "__fish_ipucost_using_subcommand truncated-normal" -l estimate-only -d 'Do not run the kernel'
complete -c ipucost -n "__fish_ipucost_using_subcommand truncated-normal" -l run -d 'Run the kernel, even for large work or many requests'
complete -c ipucost -n "__fish_ipucost_using_subcommand truncated-normal" -l header -d 'The first row of a text file names its columns'
complete -c ipucost -n "__fish_ipucost_using_subcommand truncated-normal" -l no-header -d 'The first row of a text file is data'
complete -c ipucost -n "__fish_ipucost_using_subcommand truncated-normal" -l no-comments -d 'A line of a text file that starts with # is a row'
complete -c ipucost -n "__fish_ipucost_using_subcommand truncated-normal" -l json -d 'The same as --format json'
complete -c ipucost -n "__fish_ipucost_using_subcommand truncated-normal" -s h -l help -d 'Print help'
complete -c ipucost -n "__fish_ipucost_using_subcommand dropout" -l keep-prob -d 'The chance that an element is kept [default: 0.5]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand dropout" -l scale -d 'Multiplies the elements that are kept [default: 1 / keep-prob]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand dropout" -l type -d 'Element type [default: float, or half for an f16 file]' -r -f -a "half\t''
float\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand dropout" -l elems -d 'Elements: a count such as 4096, 4Ki or 1.5M, or a shape such as 32x128' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand dropout" -l input -d 'Read .npy, .npz, .safetensors, .bin, .mtx, .csv, .tsv or .txt, perhaps .gz; - is standard input' -r -F
complete -c ipucost -n "__fish_ipucost_using_subcommand dropout" -l tensor -d 'The tensor of a .safetensors or .npz file' -r -f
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
complete -c ipucost -n "__fish_ipucost_using_subcommand dropout" -l model -d 'Which model gives `cycles`: PopLibs\' estimator, or a count of its assembly [default: poplibs]' -r -f -a "poplibs\t''
counted\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand dropout" -l budget -d 'Exit with 3 if a metric is above N, such as cycles=50k; may be repeated' -r -f -a "cycles\t''
poplibs_cycles\t''
counted_cycles\t''
flops\t''
seconds\t''
tile_bytes\t''
tiles_used\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand dropout" -l sweep -d 'Vary a flag: type=half,float or bins=2..64:2 or elems=1Ki..64Ki:x2; may be repeated' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand dropout" -l threads -d 'The most threads for the kernel [default: one per core]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand dropout" -l simd -d 'The instruction set for the kernel' -r -f -a "auto\t''
avx512\t''
avx2\t''
neon\t''
scalar\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand dropout" -l output -d 'Write the kernel\'s values as .npy, .bin or .csv' -r -F
complete -c ipucost -n "__fish_ipucost_using_subcommand dropout" -l compare -d 'Exit with 3 unless this file holds the kernel\'s values' -r -F
complete -c ipucost -n "__fish_ipucost_using_subcommand dropout" -l rtol -d 'Relative tolerance of --compare [default: 0]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand dropout" -l atol -d 'Absolute tolerance of --compare [default: 0]' -r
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
tiles_used\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand dropout" -l plot -d 'Draw a sweep, the kernel\'s output or a QR schedule' -r -F
complete -c ipucost -n "__fish_ipucost_using_subcommand dropout" -l half -d 'The same as --type half'
complete -c ipucost -n "__fish_ipucost_using_subcommand dropout" -l float -d 'The same as --type float'
complete -c ipucost -n "__fish_ipucost_using_subcommand dropout" -l int -d 'The same as --type int'
complete -c ipucost -n "__fish_ipucost_using_subcommand dropout" -l header -d 'The first row of a text file names its columns'
complete -c ipucost -n "__fish_ipucost_using_subcommand dropout" -l no-header -d 'The first row of a text file is data'
complete -c ipucost -n "__fish_ipucost_using_subcommand dropout" -l no-comments -d 'A line of a text file that starts with # is a row'
complete -c ipucost -n "__fish_ipucost_using_subcommand dropout" -l explain -d 'Show where the cost comes from'
complete -c ipucost -n "__fish_ipucost_using_subcommand dropout" -l estimate-only -d 'Do not run the kernel'
complete -c ipucost -n "__fish_ipucost_using_subcommand dropout" -l run -d 'Run the kernel, even for large work or many requests'
complete -c ipucost -n "__fish_ipucost_using_subcommand dropout" -l json -d 'The same as --format json'
complete -c ipucost -n "__fish_ipucost_using_subcommand dropout" -s h -l help -d 'Print help'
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
complete -c ipucost -n "__fish_ipucost_using_subcommand set-seed" -l model -d 'Which model gives `cycles`: PopLibs\' estimator, or a count of its assembly [default: poplibs]' -r -f -a "poplibs\t''
counted\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand set-seed" -l budget -d 'Exit with 3 if a metric is above N, such as cycles=50k; may be repeated' -r -f -a "cycles\t''
poplibs_cycles\t''
counted_cycles\t''
flops\t''
seconds\t''
tile_bytes\t''
tiles_used\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand set-seed" -l sweep -d 'Vary a flag: type=half,float or bins=2..64:2 or elems=1Ki..64Ki:x2; may be repeated' -r -f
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
tiles_used\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand set-seed" -l plot -d 'Draw a sweep, the kernel\'s output or a QR schedule' -r -F
complete -c ipucost -n "__fish_ipucost_using_subcommand set-seed" -l explain -d 'Show where the cost comes from'
complete -c ipucost -n "__fish_ipucost_using_subcommand set-seed" -l estimate-only -d 'Do not run the kernel'
complete -c ipucost -n "__fish_ipucost_using_subcommand set-seed" -l run -d 'Run the kernel, even for large work or many requests'
complete -c ipucost -n "__fish_ipucost_using_subcommand set-seed" -l json -d 'The same as --format json'
complete -c ipucost -n "__fish_ipucost_using_subcommand set-seed" -s h -l help -d 'Print help'
complete -c ipucost -n "__fish_ipucost_using_subcommand sparse-fc" -l in-channels -d 'Input channels per group' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand sparse-fc" -l out-channels -d 'Output channels per group' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand sparse-fc" -l batch -d 'The batch size [default: 1]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand sparse-fc" -l groups -d 'Groups [default: 1]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand sparse-fc" -l block -d 'The block of weights, out by in; 1x1 is element sparsity [default: 1x1]' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand sparse-fc" -l pass -d 'Training adds the two gradients [default: inference]' -r -f -a "inference\t''
training\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand sparse-fc" -l nz-ratio -d 'The share of weights that are not zero, such as 0.1 or 1/64' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand sparse-fc" -l nonzeros -d 'The number of weights that are not zero' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand sparse-fc" -l type -d 'Element type [default: float, or half for an f16 file]' -r -f -a "half\t''
float\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand sparse-fc" -l input -d 'Read .npy, .npz, .safetensors, .bin, .mtx, .csv, .tsv or .txt, perhaps .gz; - is standard input' -r -F
complete -c ipucost -n "__fish_ipucost_using_subcommand sparse-fc" -l tensor -d 'The tensor of a .safetensors or .npz file' -r -f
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
complete -c ipucost -n "__fish_ipucost_using_subcommand sparse-fc" -l budget -d 'Exit with 3 if a metric is above N, such as cycles=50k; may be repeated' -r -f -a "nonzeros\t''
nz_ratio\t''
flops\t''
dense_flops\t''
weight_bytes\t''
dense_weight_bytes\t''
floor_cycles\t''
dense_floor_cycles\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand sparse-fc" -l sweep -d 'Vary a flag: type=half,float or bins=2..64:2 or elems=1Ki..64Ki:x2; may be repeated' -r -f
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
dense_floor_cycles\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand sparse-fc" -l plot -d 'Draw a sweep, the kernel\'s output or a QR schedule' -r -F
complete -c ipucost -n "__fish_ipucost_using_subcommand sparse-fc" -l half -d 'The same as --type half'
complete -c ipucost -n "__fish_ipucost_using_subcommand sparse-fc" -l float -d 'The same as --type float'
complete -c ipucost -n "__fish_ipucost_using_subcommand sparse-fc" -l int -d 'The same as --type int'
complete -c ipucost -n "__fish_ipucost_using_subcommand sparse-fc" -l header -d 'The first row of a text file names its columns'
complete -c ipucost -n "__fish_ipucost_using_subcommand sparse-fc" -l no-header -d 'The first row of a text file is data'
complete -c ipucost -n "__fish_ipucost_using_subcommand sparse-fc" -l no-comments -d 'A line of a text file that starts with # is a row'
complete -c ipucost -n "__fish_ipucost_using_subcommand sparse-fc" -l explain -d 'Show where the cost comes from'
complete -c ipucost -n "__fish_ipucost_using_subcommand sparse-fc" -l estimate-only -d 'Do not run the kernel'
complete -c ipucost -n "__fish_ipucost_using_subcommand sparse-fc" -l run -d 'Run the kernel, even for large work or many requests'
complete -c ipucost -n "__fish_ipucost_using_subcommand sparse-fc" -l json -d 'The same as --format json'
complete -c ipucost -n "__fish_ipucost_using_subcommand sparse-fc" -s h -l help -d 'Print help'
complete -c ipucost -n "__fish_ipucost_using_subcommand qr-task" -l rows -d 'Rows of factorize-3x1w [default: 96]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand qr-task" -l cols -d 'Columns of factorize-3x1w or of an apply [default: 32]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand qr-task" -l seed -d 'The 64-bit seed [default: 0]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand qr-task" -l budget -d 'Exit with 3 if a metric is above N, such as cycles=50k; may be repeated' -r -f -a "flops\t''
weighted_flops\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand qr-task" -l sweep -d 'Vary a flag: type=half,float or bins=2..64:2 or elems=1Ki..64Ki:x2; may be repeated' -r -f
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
complete -c ipucost -n "__fish_ipucost_using_subcommand qr-task" -l plot -d 'Draw a sweep, the kernel\'s output or a QR schedule' -r -F
complete -c ipucost -n "__fish_ipucost_using_subcommand qr-task" -l explain -d 'Show where the cost comes from'
complete -c ipucost -n "__fish_ipucost_using_subcommand qr-task" -l estimate-only -d 'Do not run the kernel'
complete -c ipucost -n "__fish_ipucost_using_subcommand qr-task" -l run -d 'Run the kernel, even for large work or many requests'
complete -c ipucost -n "__fish_ipucost_using_subcommand qr-task" -l json -d 'The same as --format json'
complete -c ipucost -n "__fish_ipucost_using_subcommand qr-task" -s h -l help -d 'Print help'
complete -c ipucost -n "__fish_ipucost_using_subcommand qr" -l rows -d 'Rows of a seeded matrix' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand qr" -l cols -d 'Columns of a seeded matrix' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand qr" -l input -d 'Read .npy, .npz, .safetensors, .bin, .mtx, .csv, .tsv or .txt, perhaps .gz; - is standard input' -r -F
complete -c ipucost -n "__fish_ipucost_using_subcommand qr" -l tensor -d 'The tensor of a .safetensors or .npz file' -r -f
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
tasks\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand qr" -l sweep -d 'Vary a flag: type=half,float or bins=2..64:2 or elems=1Ki..64Ki:x2; may be repeated' -r -f
complete -c ipucost -n "__fish_ipucost_using_subcommand qr" -l threads -d 'The most threads for the kernel [default: one per core]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand qr" -l simd -d 'The instruction set for the kernel' -r -f -a "auto\t''
avx512\t''
avx2\t''
neon\t''
scalar\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand qr" -l output -d 'Write the kernel\'s values as .npy, .bin or .csv' -r -F
complete -c ipucost -n "__fish_ipucost_using_subcommand qr" -l compare -d 'Exit with 3 unless this file holds the kernel\'s values' -r -F
complete -c ipucost -n "__fish_ipucost_using_subcommand qr" -l rtol -d 'Relative tolerance of --compare [default: 0]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand qr" -l atol -d 'Absolute tolerance of --compare [default: 0]' -r
complete -c ipucost -n "__fish_ipucost_using_subcommand qr" -l format -d 'How to print' -r -f -a "table\t''
json\t''
csv\t''
markdown\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand qr" -l print -d 'Print bare values: a metric such as cycles, a path such as output.counts, or several with commas' -r -f -a "flops\t''
weighted_flops\t''
textbook_flops\t''
launches\t''
tasks\t''"
complete -c ipucost -n "__fish_ipucost_using_subcommand qr" -l plot -d 'Draw a sweep, the kernel\'s output or a QR schedule' -r -F
complete -c ipucost -n "__fish_ipucost_using_subcommand qr" -l pipelined -d 'The engine\'s experimental schedule, which fuses applies with factorizes'
complete -c ipucost -n "__fish_ipucost_using_subcommand qr" -l header -d 'The first row of a text file names its columns'
complete -c ipucost -n "__fish_ipucost_using_subcommand qr" -l no-header -d 'The first row of a text file is data'
complete -c ipucost -n "__fish_ipucost_using_subcommand qr" -l no-comments -d 'A line of a text file that starts with # is a row'
complete -c ipucost -n "__fish_ipucost_using_subcommand qr" -l explain -d 'Show where the cost comes from'
complete -c ipucost -n "__fish_ipucost_using_subcommand qr" -l estimate-only -d 'Do not run the kernel'
complete -c ipucost -n "__fish_ipucost_using_subcommand qr" -l run -d 'Run the kernel, even for large work or many requests'
complete -c ipucost -n "__fish_ipucost_using_subcommand qr" -l json -d 'The same as --format json'
complete -c ipucost -n "__fish_ipucost_using_subcommand qr" -s h -l help -d 'Print help'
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
complete -c ipucost -n "__fish_ipucost_using_subcommand batch" -l explain -d 'Show where the cost comes from'
complete -c ipucost -n "__fish_ipucost_using_subcommand batch" -l estimate-only -d 'Do not run the kernel'
complete -c ipucost -n "__fish_ipucost_using_subcommand batch" -l run -d 'Run the kernel, even for large work or many requests'
complete -c ipucost -n "__fish_ipucost_using_subcommand batch" -l json -d 'The same as --format json'
complete -c ipucost -n "__fish_ipucost_using_subcommand batch" -s h -l help -d 'Print help'
complete -c ipucost -n "__fish_ipucost_using_subcommand check" -l baseline -d 'Fail if a cost has risen above this file\'s, or a case has come or gone' -r -F
complete -c ipucost -n "__fish_ipucost_using_subcommand check" -l save-baseline -d 'Write the costs to this file, to keep in git; - is standard output' -r -F
complete -c ipucost -n "__fish_ipucost_using_subcommand check" -l tolerance -d 'How far a cost may rise [default: 0%]' -r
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
complete -c ipucost -n "__fish_ipucost_using_subcommand check" -l explain -d 'Add what lies behind each cost to the JSON'
complete -c ipucost -n "__fish_ipucost_using_subcommand check" -l estimate-only -d 'Do not run the kernel'
complete -c ipucost -n "__fish_ipucost_using_subcommand check" -l run -d 'Run the kernel, even for large work or many requests'
complete -c ipucost -n "__fish_ipucost_using_subcommand check" -l json -d 'The same as --format json'
complete -c ipucost -n "__fish_ipucost_using_subcommand check" -s h -l help -d 'Print help'
complete -c ipucost -n "__fish_ipucost_using_subcommand schema" -s h -l help -d 'Print help'
complete -c ipucost -n "__fish_ipucost_using_subcommand completions" -s h -l help -d 'Print help'
complete -c ipucost -n "__fish_ipucost_using_subcommand help; and not __fish_seen_subcommand_from vertex histogram uniform bernoulli normal truncated-normal dropout set-seed sparse-fc qr-task qr list targets batch check schema completions help" -f -a "vertex" -d 'Any vertex, by the name that a profile shows'
complete -c ipucost -n "__fish_ipucost_using_subcommand help; and not __fish_seen_subcommand_from vertex histogram uniform bernoulli normal truncated-normal dropout set-seed sparse-fc qr-task qr list targets batch check schema completions help" -f -a "histogram" -d 'Cost and counts of a popops histogram'
complete -c ipucost -n "__fish_ipucost_using_subcommand help; and not __fish_seen_subcommand_from vertex histogram uniform bernoulli normal truncated-normal dropout set-seed sparse-fc qr-task qr list targets batch check schema completions help" -f -a "uniform" -d 'Cost and values of poprand\'s uniform'
complete -c ipucost -n "__fish_ipucost_using_subcommand help; and not __fish_seen_subcommand_from vertex histogram uniform bernoulli normal truncated-normal dropout set-seed sparse-fc qr-task qr list targets batch check schema completions help" -f -a "bernoulli" -d 'Cost and values of poprand\'s Bernoulli'
complete -c ipucost -n "__fish_ipucost_using_subcommand help; and not __fish_seen_subcommand_from vertex histogram uniform bernoulli normal truncated-normal dropout set-seed sparse-fc qr-task qr list targets batch check schema completions help" -f -a "normal" -d 'Cost and values of poprand\'s normal'
complete -c ipucost -n "__fish_ipucost_using_subcommand help; and not __fish_seen_subcommand_from vertex histogram uniform bernoulli normal truncated-normal dropout set-seed sparse-fc qr-task qr list targets batch check schema completions help" -f -a "truncated-normal" -d 'Cost and values of poprand\'s truncated normal'
complete -c ipucost -n "__fish_ipucost_using_subcommand help; and not __fish_seen_subcommand_from vertex histogram uniform bernoulli normal truncated-normal dropout set-seed sparse-fc qr-task qr list targets batch check schema completions help" -f -a "dropout" -d 'Cost and values of poprand\'s dropout, of a file or of ones'
complete -c ipucost -n "__fish_ipucost_using_subcommand help; and not __fish_seen_subcommand_from vertex histogram uniform bernoulli normal truncated-normal dropout set-seed sparse-fc qr-task qr list targets batch check schema completions help" -f -a "set-seed" -d 'Cost of seeding the generators, and their states'
complete -c ipucost -n "__fish_ipucost_using_subcommand help; and not __fish_seen_subcommand_from vertex histogram uniform bernoulli normal truncated-normal dropout set-seed sparse-fc qr-task qr list targets batch check schema completions help" -f -a "sparse-fc" -d 'Flops, bytes and cycles of a sparse fully connected layer'
complete -c ipucost -n "__fish_ipucost_using_subcommand help; and not __fish_seen_subcommand_from vertex histogram uniform bernoulli normal truncated-normal dropout set-seed sparse-fc qr-task qr list targets batch check schema completions help" -f -a "qr-task" -d 'Flops of one GPUQREngine task, and its residual'
complete -c ipucost -n "__fish_ipucost_using_subcommand help; and not __fish_seen_subcommand_from vertex histogram uniform bernoulli normal truncated-normal dropout set-seed sparse-fc qr-task qr list targets batch check schema completions help" -f -a "qr" -d 'GPUQREngine\'s schedule for one dense front, and its R'
complete -c ipucost -n "__fish_ipucost_using_subcommand help; and not __fish_seen_subcommand_from vertex histogram uniform bernoulli normal truncated-normal dropout set-seed sparse-fc qr-task qr list targets batch check schema completions help" -f -a "list" -d 'The families, or the names that match a pattern'
complete -c ipucost -n "__fish_ipucost_using_subcommand help; and not __fish_seen_subcommand_from vertex histogram uniform bernoulli normal truncated-normal dropout set-seed sparse-fc qr-task qr list targets batch check schema completions help" -f -a "targets" -d 'Every target, with its parameters'
complete -c ipucost -n "__fish_ipucost_using_subcommand help; and not __fish_seen_subcommand_from vertex histogram uniform bernoulli normal truncated-normal dropout set-seed sparse-fc qr-task qr list targets batch check schema completions help" -f -a "batch" -d 'A record for each request in a file of JSON Lines'
complete -c ipucost -n "__fish_ipucost_using_subcommand help; and not __fish_seen_subcommand_from vertex histogram uniform bernoulli normal truncated-normal dropout set-seed sparse-fc qr-task qr list targets batch check schema completions help" -f -a "check" -d 'Hold a file\'s cases to their budgets and a baseline'
complete -c ipucost -n "__fish_ipucost_using_subcommand help; and not __fish_seen_subcommand_from vertex histogram uniform bernoulli normal truncated-normal dropout set-seed sparse-fc qr-task qr list targets batch check schema completions help" -f -a "schema" -d 'The JSON Schema of a record'
complete -c ipucost -n "__fish_ipucost_using_subcommand help; and not __fish_seen_subcommand_from vertex histogram uniform bernoulli normal truncated-normal dropout set-seed sparse-fc qr-task qr list targets batch check schema completions help" -f -a "completions" -d 'A completion script for a shell'
complete -c ipucost -n "__fish_ipucost_using_subcommand help; and not __fish_seen_subcommand_from vertex histogram uniform bernoulli normal truncated-normal dropout set-seed sparse-fc qr-task qr list targets batch check schema completions help" -f -a "help" -d 'Print this message or the help of the given subcommand(s)'
