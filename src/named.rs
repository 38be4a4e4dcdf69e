//! Enums whose variants each have the word that flags and records use.

/// Declares the enum with `ALL`, `NAMES`, `name` and `named`. It prints and serializes as its word.
macro_rules! named_enum {
    ($(#[$attribute:meta])* $visibility:vis enum $enum:ident { $($(#[$doc:meta])* $variant:ident = $name:literal,)* }) => {
        $(#[$attribute])*
        #[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
        $visibility enum $enum {
            $($(#[$doc])* $variant),*
        }

        impl $enum {
            pub const fn name(self) -> &'static str {
                <Self as $crate::named::NamedEnum>::NAMES[self as usize]
            }
        }

        impl $crate::named::NamedEnum for $enum {
            const ALL: &[Self] = &[$(Self::$variant),*];
            const NAMES: &[&str] = &[$($name),*];
        }

        impl std::fmt::Display for $enum {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.write_str(self.name())
            }
        }

        impl serde::Serialize for $enum {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
                serializer.collect_str(self)
            }
        }

        impl schemars::JsonSchema for $enum {
            fn inline_schema() -> bool {
                true
            }

            fn schema_name() -> std::borrow::Cow<'static, str> {
                stringify!($enum).into()
            }

            fn json_schema(_: &mut schemars::SchemaGenerator) -> schemars::Schema {
                schemars::json_schema!({"type": "string", "enum": [$($name),*]})
            }
        }
    };
}
pub(crate) use named_enum;

pub trait NamedEnum: Copy + 'static {
    const ALL: &[Self];
    const NAMES: &[&str];

    fn named(name: &str) -> Option<Self> {
        Self::NAMES.iter().position(|&known| known == name).map(|place| Self::ALL[place])
    }
}
