//! The class that a config's `architectures` names: its type's prefix, and an ending that says what its head is.

use super::architecture::Architecture;
use super::traits::Trait;
use crate::network::execution::Head;

/// What a class is costed as.
#[derive(Debug, Clone, Copy)]
pub struct Class {
    pub head: Head,
    pub leaves_out_decoder: bool,
}

fn letters(name: &str) -> String {
    name.chars().filter(char::is_ascii_alphanumeric).map(|letter| letter.to_ascii_lowercase()).collect()
}

impl Architecture {
    fn head_of_ending(&self, ending: &str) -> Option<Head> {
        let is_causal = self.has(Trait::Causal);
        let has_a_decoder = self.has(Trait::Decoder);
        let is_a_text_encoder = !is_causal && !has_a_decoder && self.fixed_seq().is_none();
        let (head, suits) = match ending {
            "model" => (Head::None, true),
            "encodermodel" => (Head::None, has_a_decoder),
            "forpretraining" if self.model_type == "electra" => (Head::Tokens, true),
            "formaskedlm" | "forpretraining" => (Head::MaskedLm, is_a_text_encoder),
            "forcausallm" | "lmheadmodel" => (Head::CausalLm, is_causal),
            "forconditionalgeneration" | "withlmheadmodel" => (Head::CausalLm, has_a_decoder || is_causal),
            "forsequenceclassification" => (Head::Classify, self.fixed_seq().is_none()),
            "forimageclassification" => (Head::Classify, self.has(Trait::Patches)),
            "fortokenclassification" => (Head::Tokens, is_causal || is_a_text_encoder),
            "forquestionanswering" => (Head::Tokens, self.fixed_seq().is_none()),
            _ => return None,
        };
        suits.then_some(head)
    }

    /// It is `None` for a class that may be anything.
    pub fn class_named(&self, name: &str) -> Option<Class> {
        let own_type = self.model_type.trim_end_matches("_model");
        let prefixes = [own_type, own_type.trim_end_matches("_text")].into_iter().chain(self.wrapper.as_deref());
        let name = letters(name);
        prefixes.filter_map(|prefix| name.strip_prefix(&letters(prefix))).find_map(|ending| {
            Some(Class { head: self.head_of_ending(ending)?, leaves_out_decoder: ending == "encodermodel" })
        })
    }
}
