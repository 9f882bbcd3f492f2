//! Values for a script's top-level constants, as in `careful.rhai@ENOUGH=30`.

use rhai::Dynamic;

use dicecup_rules::text::{and_list, nearest, quoted};

use super::values::describe;

/// Another value for one constant.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Parameter {
    /// The constant.
    pub name: String,
    /// As it was typed.
    pub value: String,
}

/// Reads `@NAME=VALUE` any number of times. Of two for one name, the later counts.
pub fn parse_parameters(text: &str) -> Result<Vec<Parameter>, String> {
    let mut parameters: Vec<Parameter> = Vec::new();
    for part in text.split('@').skip(1) {
        let (name, value) = part
            .split_once('=')
            .map(|(name, value)| (name.trim().to_owned(), value.trim().to_owned()))
            .filter(|(name, _)| !name.is_empty())
            .ok_or_else(|| format!("{} is no parameter; write it as @NAME=VALUE", quoted(&format!("@{part}"))))?;
        parameters.retain(|earlier| earlier.name != name);
        parameters.push(Parameter { name, value });
    }
    Ok(parameters)
}

impl Parameter {
    /// The value, read as the kind that the script gave the constant.
    pub(super) fn in_place_of(&self, declared: &Dynamic) -> Result<Dynamic, String> {
        let Self { name, value } = self;
        let fraction = || value.parse::<f64>().ok().filter(|number| number.is_finite()).map(Dynamic::from);
        let (read, wanted) = match () {
            // A whole number stays one, and a fraction too, so that `/` divides as the script means it to.
            () if declared.is_int() => (value.parse::<i64>().ok().map(Dynamic::from).or_else(fraction), "a number"),
            () if declared.is_float() => (fraction(), "a number"),
            () if declared.is_bool() => (value.to_lowercase().parse::<bool>().ok().map(Dynamic::from), "true or false"),
            () if declared.is_string() => return Ok(value.as_str().into()),
            () => {
                return Err(format!(
                    "`{name}` is {}, and a parameter sets only a number, a boolean or a string",
                    describe(declared)
                ));
            }
        };
        read.ok_or_else(|| format!("the parameter `{name}` must be {wanted}, not {}", quoted(value)))
    }

    /// The complaint if the script, whose constants are these, has none of this name.
    pub(super) fn check_name(&self, constants: &[&str]) -> Result<(), String> {
        if constants.contains(&self.name.as_str()) {
            return Ok(());
        }
        let near = nearest(&self.name, constants.iter().copied()).map(|near| format!(". Did you mean `{near}`?"));
        let known = if constants.is_empty() { "none".to_owned() } else { and_list(constants) };
        Err(format!("the script has no constant {}; it has {known}{}", quoted(&self.name), near.unwrap_or_default()))
    }
}
