//! Gives our types properties, and names the nearest one when a script mistypes.

use std::any::type_name;
use std::rc::Rc;

use rhai::{Dynamic, Engine, FuncRegistration, ImmutableString, NativeCallContext, Position, Variant};

use dicecup_rules::text::{and_list, nearest, quoted};

use super::Native;
use super::findings::{Findings, is_only_changed, report_slip};
use super::values::same;

/// Marks the values made by [`handle`]. Scripts have no way to set a tag.
const HANDLE_TAG: i32 = 1;

/// A value whose copies all refer to the same thing, so that closures can be given copies of it
/// where Rhai would lock the variable and report a data race.
pub fn handle(value: impl Variant + Clone) -> Dynamic {
    let mut value = Dynamic::from(value);
    value.set_tag(HANDLE_TAG);
    value
}

/// A copy of the handle in a variable that a closure has captured.
pub fn captured_handle(variable: &Dynamic) -> Option<Dynamic> {
    let value = variable.is_shared().then(|| variable.read_lock::<Dynamic>())??;
    (value.tag() == HANDLE_TAG).then(|| value.clone())
}

/// Reads one property.
pub type Getter<T> = Rc<dyn Fn(&T) -> Native<Dynamic>>;

/// Changes the property with this name, for an assignment at this position. It returns `false` if
/// the property cannot be changed.
pub type Setter<T> = Rc<dyn Fn(&T, &str, &Dynamic, Position) -> Native<bool>>;

/// Says why a name that is no property might have been expected to be one.
type Explainer = Box<dyn Fn(&str) -> Option<String>>;

/// The properties of a type.
pub struct Properties<T> {
    /// What messages call a value of the type.
    owner: &'static str,
    getters: Vec<(String, Getter<T>)>,
    setter: Option<Setter<T>>,
    explain: Explainer,
}

impl<T: Variant + Clone> Properties<T> {
    pub fn of(owner: &'static str) -> Self {
        Self { owner, getters: Vec::new(), setter: None, explain: Box::new(|_| None) }
    }

    pub fn with(self, name: &str, get: impl Fn(&T) -> Dynamic + 'static) -> Self {
        self.with_fallible(name, move |owner| Ok(get(owner)))
    }

    /// A property takes the place of an earlier one of its name.
    pub fn with_fallible(mut self, name: &str, get: impl Fn(&T) -> Native<Dynamic> + 'static) -> Self {
        self.getters.retain(|(known, _)| known != name);
        self.getters.push((name.to_owned(), Rc::new(get)));
        self
    }

    pub fn set_by(self, setter: Setter<T>) -> Self {
        Self { setter: Some(setter), ..self }
    }

    pub fn explaining(self, explain: impl Fn(&str) -> Option<String> + 'static) -> Self {
        Self { explain: Box::new(explain), ..self }
    }

    /// Everything is registered as pure, because a captured handle is read-only to Rhai.
    pub fn register(self, engine: &mut Engine) {
        if let Some(findings) = Findings::of(engine) {
            findings
                .properties
                .borrow_mut()
                .extend(self.getters.iter().map(|(name, _)| (type_name::<T>(), name.clone())));
        }
        let all = Rc::new(self);
        for (name, get) in all.getters.iter().cloned() {
            FuncRegistration::new_getter(&name).register_into_engine(engine, move |owner: &mut T| get(owner));
            let (all, setter) = (all.clone(), FuncRegistration::new_setter(&name));
            let set = move |call: NativeCallContext, owner: T, value: Dynamic| all.set(&call, &owner, &name, &value);
            setter.with_purity(true).register_into_engine(engine, set);
        }
        // Rhai tries the indexers when it knows no such property.
        let properties = all.clone();
        let get = move |owner: &mut T, name: ImmutableString| properties.getter(&name)?(owner);
        FuncRegistration::new_index_getter().register_into_engine(engine, get);
        let properties = all.clone();
        let set = move |call: NativeCallContext, owner: T, name: ImmutableString, value: Dynamic| {
            properties.set(&call, &owner, &name, &value)
        };
        FuncRegistration::new_index_setter().with_purity(true).register_into_engine(engine, set);
        engine.register_fn("contains", move |_: T, name: &str| all.getter(name).is_ok());
    }

    fn getter(&self, name: &str) -> Native<&Getter<T>> {
        let found = self.getters.iter().find(|(known, _)| known == name);
        found.map(|(_, get)| get).ok_or_else(|| {
            let names = || self.getters.iter().map(|(known, _)| known.as_str());
            let hint = (self.explain)(name)
                .or_else(|| nearest(name, names()).map(|near| format!("did you mean `{near}`?")))
                .unwrap_or_else(|| format!("it has {}", and_list(names())));
            format!("{} has no {}; {hint}", self.owner, quoted(name)).into()
        })
    }

    /// Rhai also writes a property back after calling any method on it, changed or not.
    fn set(&self, call: &NativeCallContext, owner: &T, name: &str, value: &Dynamic) -> Native<()> {
        let get = self.getter(name)?;
        if let Some(setter) = &self.setter
            && setter(owner, name, value, call.call_position())?
        {
            return Ok(());
        }
        let current = get(owner).unwrap_or_default();
        let length = |value: &Dynamic| value.as_array_ref().ok().map(|items| items.len());
        // Methods like `pop` are called for what they return, but a lost `sort` is a mistake.
        if length(value).is_some_and(|left| Some(left) < length(&current)) {
            if is_only_changed(call) {
                let message = format!("`{name}` of {} is a copy, so this change is lost", self.owner);
                report_slip(
                    call,
                    &message,
                    &format!("put it in a variable with `let {name} = …;`, then change and use that"),
                );
            }
            return Ok(());
        }
        if same(value, &current) {
            return Ok(());
        }
        let cure = if current.is_array() { "; copy it into a variable first, or use `sorted()`" } else { "" };
        Err(format!("`{name}` of {} cannot be changed here{cure}", self.owner).into())
    }
}
