//! Reads the type of a model's matrices from its `quantization_config`. Group sizes and lists of modules are not read.

use serde_json::Value as Json;

use super::keys::Keys;
use super::refusals::is_empty;
use crate::error::Result;
use crate::network::execution::WeightType;

const KEY: &str = "quantization_config";

fn of_bits(bits: &Json, is_float: bool) -> Option<WeightType> {
    match bits.as_u64()? {
        4 => Some(WeightType::Int4),
        8 if is_float => Some(WeightType::Fp8),
        8 => Some(WeightType::Int8),
        _ => None,
    }
}

fn of_config(config: &Json) -> Option<WeightType> {
    let method = config["quant_method"].as_str().map(str::to_ascii_lowercase);
    match method.as_deref() {
        None | Some("awq" | "gptq") => of_bits(&config["bits"], false),
        Some("bitsandbytes") if config["load_in_4bit"] == true => Some(WeightType::Int4),
        Some("bitsandbytes") if config["load_in_8bit"] == true => Some(WeightType::Int8),
        Some("fp8" | "fbgemm_fp8") => Some(WeightType::Fp8),
        Some("mxfp4") => Some(WeightType::Int4),
        Some("compressed-tensors") => {
            let groups = config["config_groups"].as_object()?.values().map(|group| &group["weights"]);
            let mut types = groups.map(|weights| of_bits(&weights["num_bits"], weights["type"] == "float"));
            let first = types.next()??;
            types.all(|other| other == Some(first)).then_some(first)
        }
        Some(_) => None,
    }
}

/// The text model's own config comes before the top one.
pub fn weight_type(configs: [Keys<'_>; 2]) -> Result<WeightType> {
    let found = configs.map(|keys| Some((keys, keys.raw(KEY).filter(|config| !is_empty(config))?)));
    let Some((keys, config)) = found.into_iter().flatten().next() else { return Ok(WeightType::Same) };
    of_config(config).ok_or_else(|| {
        let plain = format!("--set {}=null costs the plain architecture", keys.path(KEY));
        keys.error(KEY, format_args!("this quantisation is not modelled; give the nearest --weight-type, or {plain}"))
    })
}
