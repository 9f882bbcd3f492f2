//! A function that a variant has handed to the rules.

use rhai::{Dynamic, FnPtr, FuncArgs};

use super::Place;
use crate::values::describe;
use crate::{Caller, Fault, Native, unit_help};

/// The name and parameters of a function that the rules call.
#[derive(Clone, Copy)]
pub struct Signature {
    pub name: &'static str,
    pub parameters: &'static [&'static str],
}

pub(super) type Counter = Box<dyn Fn() + Send + Sync>;

/// A closure or named function, and where it was handed over.
pub struct Function {
    caller: Caller,
    pointer: FnPtr,
    place: Place,
    /// Its cases, each with what counts it toward the script's coverage, if anybody asks for that.
    pub(super) cases: Vec<(String, Counter)>,
}

impl Function {
    /// Refuses anything but a function with the right number of parameters.
    pub fn new(signature: Signature, value: &Dynamic, place: Place) -> Native<Self> {
        let Signature { name, parameters } = signature;
        let refuse =
            |found: &str| Err(format!("`{name}` needs a function `|{}| …`{found}", parameters.join(", ")).into());
        let Some(pointer) = value.read_lock::<FnPtr>().map(|pointer| pointer.clone()) else {
            return refuse(&format!(", not {}", describe(value)));
        };
        let counts: Vec<usize> = place.script.functions_named(pointer.fn_name()).map(|it| it.params.len()).collect();
        if !counts.is_empty() && !counts.contains(&(pointer.curry().len() + parameters.len())) {
            return refuse(", and this one has another number of parameters");
        }
        if has_misplaced_parameter(&place, &pointer, parameters) {
            let message = format!("the parameters of this function are not in the order that `{name}` gives them");
            place.warn(&message, &format!("write `|{}| …`: the order counts, not the names", parameters.join(", ")));
        }
        Ok(Self { caller: Caller::new(&place.script), pointer, place, cases: Vec::new() })
    }

    /// Calls it for one case. `read` takes the result or says what it should have been, and `case`
    /// spells out the call for a message.
    pub fn call<T>(
        &mut self,
        arguments: impl FuncArgs,
        read: impl FnOnce(&Dynamic) -> Result<T, String>,
        case: impl Fn() -> String,
    ) -> Result<T, Fault> {
        let value = match self.place.script.probes.clone() {
            Some(probes) => {
                let (value, counter) = probes.deferring(|| self.run(arguments, read));
                self.cases.push((case(), counter));
                value
            }
            None => self.run(arguments, read),
        };
        value.map_err(|fault| fault.note(format!("in the case of {}", case())))
    }

    /// Where it was handed over.
    pub fn place(&self) -> &Place {
        &self.place
    }

    /// Calls it once.
    pub fn run<T>(
        &mut self,
        arguments: impl FuncArgs,
        read: impl FnOnce(&Dynamic) -> Result<T, String>,
    ) -> Result<T, Fault> {
        let Place { script, position } = &self.place;
        let result = self.caller.call_pointer(script, &self.pointer, arguments);
        script.settle(result, *position).and_then(|value| {
            read(&value).map_err(|wanted| {
                let message = format!("this function must return {wanted}, not {}", describe(&value));
                self.place.fault(message).help(unit_help(&value))
            })
        })
    }
}

/// Whether the function has the name of one of `parameters` in the place of another.
fn has_misplaced_parameter(place: &Place, pointer: &FnPtr, parameters: &[&str]) -> bool {
    let all = place.script.functions_named(pointer.fn_name());
    let own = all.filter_map(|function| function.params.get(pointer.curry().len()..));
    own.filter(|names| names.len() == parameters.len())
        .flat_map(|names| names.iter().zip(parameters))
        .any(|(name, wanted)| name != wanted && parameters.contains(&name.as_str()))
}
