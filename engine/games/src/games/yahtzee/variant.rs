//! Variants of Yahtzee.

use rhai::{Dynamic, Engine, NativeCallContext};

use dicecup_rules::game::{Multisets, Rewording};
use dicecup_rules::text::quoted;
use dicecup_script::values::{as_points, number_array, points_range, spelled, string_array};
use dicecup_script::variant::{
    BuildError, Editable, Function, Functions, List, RunningScript, Signature, VariantRules,
};

use crate::games::yahtzee::rules::{self, Scoring, Settings, Yahtzee};

const CATEGORY: Signature = Signature { name: "category", parameters: &["dice"] };

impl Editable for Settings {
    type Game = Yahtzee;

    const LISTS: &'static [List<Self>] = &[List {
        name: "categories",
        get: |settings| string_array(settings.categories.in_play(settings.sides).map(|category| &category.name)),
        set: |_, _| Err("change the categories with `category`, `rename`, `remove` and `clear_lower`".to_owned()),
    }];

    fn register(engine: &mut Engine, running: &RunningScript) {
        let running = running.clone();
        engine.register_fn(
            "category",
            move |call: NativeCallContext, draft: VariantRules<Self>, name: &str, points: Dynamic| {
                let function = running.place(call.call_position()).map(|place| Function::new(CATEGORY, &points, place));
                let function = function.transpose()?;
                draft.edit(|settings, functions| {
                    settings.categories.define(settings.sides, name, Scoring::Function(functions.numbered.len()))?;
                    functions.numbered.extend(function);
                    Ok(())
                })
            },
        );
        engine.register_fn("rename", |draft: VariantRules<Self>, old: &str, new: &str| {
            draft.edit(|settings, _| settings.categories.rename(settings.sides, old, new))
        });
        engine.register_fn("remove", |draft: VariantRules<Self>, name: &str| {
            draft.edit(|settings, _| settings.categories.remove(settings.sides, name))
        });
        engine.register_fn("clear_lower", |draft: VariantRules<Self>| {
            draft.edit(|settings, _| {
                settings.categories.clear_lower();
                Ok(())
            })
        });
    }

    fn rewording_mut(&mut self) -> &mut Rewording {
        &mut self.rewording
    }

    fn cases(&self, _functions: &Functions) -> usize {
        let categories = self.categories.in_play(self.sides);
        let scripted = categories.filter(|category| matches!(category.scoring, Scoring::Function(_)));
        scripted.count() * Multisets::count_of(self.dice as usize, self.sides as usize)
    }

    fn build(self, functions: &mut Functions) -> Result<Yahtzee, BuildError> {
        let mut game = Yahtzee::build(self, functions)?;
        game.cases = functions.take_cases();
        Ok(game)
    }
}

impl rules::Functions for Functions {
    type Error = BuildError;

    fn points(&mut self, function: usize, name: &str, dice: &[u8]) -> Result<u16, BuildError> {
        let read = |value: &Dynamic| as_points(value).ok_or_else(points_range);
        let case = || category_case(name, dice);
        Ok(self.numbered[function].call([number_array(dice.iter().copied())], read, case)?)
    }
}

pub fn category_case(name: &str, dice: &[u8]) -> String {
    format!("{} with dice = {}", quoted(name), spelled(dice))
}
