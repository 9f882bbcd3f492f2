//! A function that a variant has handed to the rules.

use std::rc::Rc;

use rhai::{Dynamic, FnPtr, FuncArgs, Position};

use crate::script::explain::unit_help;
use crate::script::program::{Caller, Program};
use crate::script::values::describe;
use crate::script::{Fault, Native};

/// A place in a script, which may be the bundled one that the user's builds on.
#[derive(Clone)]
pub struct Place {
    pub program: Rc<Program>,
    pub position: Position,
}

impl Place {
    pub fn fault(&self, message: impl Into<String>) -> Fault {
        self.program.fault(self.position, message)
    }
}

/// The name and parameters of a function that the rules call.
#[derive(Clone, Copy)]
pub struct Signature {
    pub name: &'static str,
    pub parameters: &'static [&'static str],
}

/// A closure or named function, and where it was handed over.
pub struct Function {
    caller: Caller,
    pointer: FnPtr,
    place: Place,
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
        let counts: Vec<usize> = place.program.functions_named(pointer.fn_name()).map(|it| it.params.len()).collect();
        if !counts.is_empty() && !counts.contains(&(pointer.curry().len() + parameters.len())) {
            return refuse(", and this one has another number of parameters");
        }
        Ok(Self { caller: Caller::new(&place.program), pointer, place })
    }

    /// Calls it for one case. `read` takes the result or says what it should have been, and `case`
    /// spells out the call for a message.
    pub fn call<T>(
        &mut self,
        arguments: impl FuncArgs,
        read: impl FnOnce(&Dynamic) -> Result<T, String>,
        case: impl Fn() -> String,
    ) -> Result<T, Fault> {
        let Place { program, position } = &self.place;
        let result = self.caller.call_pointer(program, &self.pointer, arguments);
        let value = program.settle(result, *position).and_then(|value| {
            read(&value).map_err(|wanted| {
                let message = format!("this function must return {wanted}, not {}", describe(&value));
                self.place.fault(message).help(unit_help(&value))
            })
        });
        value.map_err(|fault| fault.note(format!("in the case of {}", case())))
    }
}
