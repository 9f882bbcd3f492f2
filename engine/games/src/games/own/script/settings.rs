//! The settings that a script declares. Each has its value from `--set` at once, so the top level can use it.

use rhai::Dynamic;

use dicecup_rules::game::{Datum, Kind, ListedSetting, Override, SettingError, SettingValue};
use dicecup_rules::text::quoted;
use dicecup_script::values::describe;
use dicecup_script::{Native, Plain};

pub struct Settings {
    overrides: Vec<Override>,
    pub listed: Vec<ListedSetting>,
}

impl Settings {
    pub fn new(overrides: &[Override]) -> Self {
        Self { overrides: overrides.to_vec(), listed: Vec::new() }
    }

    pub fn find(&self, name: &str) -> Option<&ListedSetting> {
        self.listed.iter().find(|setting| setting.name == name)
    }

    /// Adds a setting of the kind that its default has.
    pub fn declare(&mut self, name: &str, default: &Dynamic, about: &str) -> Native<()> {
        if self.listed.iter().any(|setting| setting.name.eq_ignore_ascii_case(name)) {
            return Err(format!("there is already a setting {}", quoted(name)).into());
        }
        let value = value_of(name, default)?;
        self.add(ListedSetting { name: name.to_owned(), about: about.to_owned(), kind: Kind::like(&value), value });
        Ok(())
    }

    /// Adds a setting, or replaces the one of its name. The last `--set` that suits it wins over its value.
    pub fn add(&mut self, mut setting: ListedSetting) {
        let changes = self.overrides.iter().filter(|change| change.name.eq_ignore_ascii_case(&setting.name));
        if let Some(value) = changes.filter_map(|change| setting.kind.read(&change.value).ok()).next_back() {
            setting.value = value;
        }
        match self.listed.iter_mut().find(|known| known.name == setting.name) {
            Some(known) => *known = setting,
            None => self.listed.push(setting),
        }
    }

    /// Gives a setting another default.
    pub fn change(&mut self, setting: ListedSetting, default: &Dynamic) -> Native<()> {
        let value = value_of(&setting.name, default)?;
        if Kind::like(&value) != Kind::like(&setting.value) {
            return Err(format!("`{}` must be {}, not {}", setting.name, setting.kind, describe(default)).into());
        }
        self.add(ListedSetting { value, ..setting });
        Ok(())
    }

    /// Refuses a change from `--set` that no setting took.
    pub fn check_overrides(&self) -> Result<(), SettingError> {
        self.overrides.iter().try_for_each(|Override { name, value }| {
            let setting = self.listed.iter().find(|setting| setting.name.eq_ignore_ascii_case(name));
            let kind = setting
                .ok_or_else(|| SettingError::unknown(name, self.listed.iter().map(|setting| setting.name.as_str())))?
                .kind;
            kind.read(value).map(drop).map_err(|value| SettingError::BadValue { name: name.clone(), kind, value })
        })
    }
}

fn value_of(name: &str, value: &Dynamic) -> Native<SettingValue> {
    match Datum::from_dynamic(value) {
        Some(Datum::Number(number)) => Ok(SettingValue::Number(number)),
        Some(Datum::Word(word)) => Ok(SettingValue::Word(word.to_string())),
        Some(Datum::Flag(flag)) => Ok(SettingValue::Flag(flag)),
        _ => Err(format!(
            "the setting {} must be a whole number, a word or a boolean, not {}",
            quoted(name),
            describe(value)
        )
        .into()),
    }
}
