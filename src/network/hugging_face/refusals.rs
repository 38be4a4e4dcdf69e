//! Keys that change a model in ways that are not modelled.

use serde_json::Value as Json;

use super::keys::Keys;
use super::traits::{Dimension, Switch, Trait, Type};
use crate::error::Result;
use crate::words::quoted;

pub const LAYER_TYPES_KEY: &str = "layer_types";
pub const LINEAR_ATTENTION: &str = "linear_attention";
pub const SLIDING_ATTENTION: &str = "sliding_attention";

pub fn is_empty(value: &Json) -> bool {
    value.is_null()
        || value.as_object().is_some_and(|object| object.is_empty())
        || value.as_array().is_some_and(Vec::is_empty)
}

/// An entry is `module.Class`, perhaps after a repository's name and `--`.
fn runs_its_own_code(auto_map: &Json, known_modules: &[&str]) -> bool {
    let is_known = |class: &Json| {
        let module = class.as_str().and_then(|class| class.rsplit("--").next()?.split('.').next());
        module.is_some_and(|module| known_modules.contains(&module))
    };
    let mut entries = auto_map.as_object().into_iter().flatten();
    entries.any(|(name, class)| (name == "AutoConfig" || name.starts_with("AutoModel")) && !is_known(class))
}

pub fn refuse_what_is_not_modelled(keys: Keys<'_>, kind: &Type) -> Result<()> {
    let refuse = |key: &str, reason: &str| {
        Err(keys.error(key, format_args!("{reason}; --set {}=null costs the plain architecture", keys.path(key))))
    };
    if keys.raw("auto_map").is_some_and(|auto_map| runs_its_own_code(auto_map, kind.known_modules)) {
        return refuse("auto_map", "the model has code of its own, which may be anything");
    }
    for (key, reason) in [
        ("pruned_heads", "layers with some heads pruned are not modelled"),
        ("per_layer_config", "layers with configs of their own are not modelled"),
    ] {
        if keys.raw(key).is_some_and(|value| !is_empty(value)) {
            return refuse(key, reason);
        }
    }
    let has_experts = kind.sizes[Dimension::Experts as usize].key.is_some();
    for key in ["num_experts", "num_local_experts", "n_routed_experts"] {
        if keys.raw(key).and_then(Json::as_f64).is_some_and(|experts| experts > 1.0 && !has_experts) {
            return refuse(key, &format!("a {} model has no experts", kind.name));
        }
    }
    let layer_types = keys.texts(LAYER_TYPES_KEY)?.unwrap_or_default();
    let has_delta_layers = matches!(kind.switches[Trait::DeltaLayers as usize], Switch::Fixed(true));
    let known_layers = ["full_attention", if has_delta_layers { LINEAR_ATTENTION } else { SLIDING_ATTENTION }];
    if let Some(other) = layer_types.into_iter().find(|layer| !known_layers.contains(layer)) {
        return refuse(LAYER_TYPES_KEY, &format!("a layer of {} is not modelled", quoted(other)));
    }
    if keys.flag("add_cross_attention")? == Some(true) {
        return refuse("add_cross_attention", "cross-attention in this type is not modelled");
    }
    let ignores_positions = matches!(kind.switches[Trait::IgnoresPositionType as usize], Switch::Fixed(true));
    if let Some(other) = keys.text("position_embedding_type")?.filter(|&name| name != "absolute" && !ignores_positions)
    {
        return refuse("position_embedding_type", &format!("{} is not modelled, but only absolute", quoted(other)));
    }
    for refused in kind.refused {
        if keys.flag(refused.key)? == Some(refused.value) {
            return refuse(refused.key, refused.reason);
        }
    }
    Ok(())
}
