//! The options that an engine offers, and those that the user sets.

use std::fmt::{self, Display};
use std::ops::RangeInclusive;
use std::str::FromStr;

use crate::core::{escaped, listed};

/// What an `option` line offers.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Offer {
    pub name: String,
    pub values: Values,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Values {
    Numbers(RangeInclusive<i64>),
    OneOf(Vec<String>),
    Any,
}

/// A button has an empty value.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Setting {
    pub name: String,
    pub value: String,
}

impl Setting {
    pub fn command(&self) -> String {
        let Self { name, value } = self;
        let mark = if value.is_empty() { "" } else { " value " };
        format!("setoption name {name}{mark}{value}")
    }

    /// It as the engine spells it. An engine ignores what it does not offer, so that is refused.
    pub fn among(&self, offers: &[Offer]) -> Result<Self, String> {
        let Some(Offer { name, values }) = offers.iter().find(|offer| self.is(&offer.name)) else {
            let names = Vec::from_iter(offers.iter().map(|offer| escaped(&offer.name)));
            let names = if names.is_empty() { "none".to_owned() } else { listed(&names, "and") };
            return Err(format!(
                "the engine has no option \"{}\". It has {names}",
                escaped(&self.name)
            ));
        };
        let value = match values {
            Values::Numbers(range) if !self.value.parse().is_ok_and(|it| range.contains(&it)) => {
                Err(format!("a whole number from {} to {}", range.start(), range.end()))
            }
            Values::OneOf(known) => {
                let same = known.iter().find(|value| value.eq_ignore_ascii_case(&self.value));
                same.cloned().ok_or_else(|| listed(known, "or"))
            }
            _ => Ok(self.value.clone()),
        };
        let value =
            value.map_err(|wanted| escaped(&format!("the option {name} must be {wanted}")))?;
        let is_other_game = self.is("UCI_Chess960") && value == "true"
            || self.is("UCI_Variant") && !["chess", "standard"].contains(&&*value);
        if is_other_game {
            return Err(format!(
                "{self} changes the rules, and only standard chess can be checked"
            ));
        }
        Ok(Self { name: name.clone(), value })
    }

    /// Whether it may have the engine play badly on purpose.
    pub fn weakens(&self) -> bool {
        self.is("UCI_LimitStrength") && self.value.eq_ignore_ascii_case("true")
            || self.name.to_lowercase().contains("skill")
    }

    fn is(&self, name: &str) -> bool {
        self.name.eq_ignore_ascii_case(name)
    }
}

impl FromStr for Setting {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let parts = text.split_once('=').map(|(name, value)| (name.trim(), value.trim()));
        let parts = parts.filter(|(name, _)| !name.is_empty() && !text.contains(char::is_control));
        let (name, value) = parts.ok_or("write it as NAME=VALUE on one line, such as Hash=64")?;
        Ok(Self { name: name.to_owned(), value: value.to_owned() })
    }
}

impl Display for Setting {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}={}", self.name, self.value)
    }
}
