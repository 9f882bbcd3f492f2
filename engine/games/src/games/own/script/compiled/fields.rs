//! The properties of `game`, its players and `game.rules` for compiled code. A field is copied when it is first read.

use std::sync::Arc;

use dicecup_rules::game::Datum;
use dicecup_script::compiler::{Heap, Memo, Object, Outcome, Stop, Value};

use super::{GAME, PLAYER, RULES};
use crate::games::own::blueprint::{Blueprint, MAX_SCORE};
use crate::games::own::names::stand_in;
use crate::games::own::script::handles::PROPERTIES;
use crate::games::own::slots::{Field, ROUND, SEAT, SEATS};

/// What one name means.
struct Property {
    /// The slot of the mover's field, and how far the next player's is from it, which is 0 for a shared one.
    field: Option<(usize, usize)>,
    is_score: bool,
    common: Option<Common>,
    setting: Option<Datum>,
}

/// The properties that are no fields, in the order of [`PROPERTIES`], and then `name`.
#[derive(Clone, Copy)]
enum Common {
    Others,
    Players,
    Scores,
    Seat,
    Seats,
    Round,
    Rules,
    Family,
    Name,
}

const COMMON: [Common; PROPERTIES.len() + 1] = {
    use Common::{Family, Name, Others, Players, Round, Rules, Scores, Seat, Seats};
    [Others, Players, Scores, Seat, Seats, Round, Rules, Family, Name]
};

#[derive(Clone, Copy, Default)]
struct Held {
    /// `None` until the slot is read or written.
    value: Option<Value>,
    is_read: bool,
    is_written: bool,
}

pub struct Fields {
    properties: Vec<Property>,
    /// The place of `score` among them.
    score: usize,
    /// By slot.
    held: Vec<Held>,
    /// In the order read.
    pub reads: Vec<usize>,
    written: Vec<usize>,
}

impl Fields {
    /// Also gives the name of each property.
    pub fn new(blueprint: &Blueprint) -> (Self, Vec<&str>) {
        let (layout, common) = (&blueprint.layout, || PROPERTIES.into_iter().chain(["name"]));
        let settings = blueprint.settings.iter().map(|setting| setting.name.as_str()).chain(["winner", "teams"]);
        let names: Vec<&str> = layout.fields().map(|(name, _)| name).chain(common()).chain(settings).collect();
        let property = |&name: &&str| Property {
            field: layout.find(name).map(|it| (layout.slot(it, 0), layout.slot(it, 1) - layout.slot(it, 0))),
            is_score: layout.find(name) == Some(Field::Personal(0)),
            common: common().position(|known| known == name).map(|place| COMMON[place]),
            setting: blueprint
                .setting(name)
                .or_else(|| (name == "winner").then(|| Datum::Word(blueprint.ranking.word().into())))
                .or_else(|| (name == "teams").then(|| Datum::Number(blueprint.teams.unwrap_or(0) as i64))),
        };
        let properties: Vec<Property> = names.iter().map(property).collect();
        let score = properties.iter().position(|property| property.is_score).expect("every game has a score");
        (Self { properties, score, held: Vec::new(), reads: Vec::new(), written: Vec::new() }, names)
    }

    /// Forgets the last step.
    #[inline]
    pub fn begin(&mut self, slots: usize) {
        self.reads.iter().chain(&self.written).for_each(|&slot| self.held[slot] = Held::default());
        self.reads.clear();
        self.written.clear();
        if self.held.len() < slots {
            self.held.resize(slots, Held::default());
        }
    }

    /// The slot that a property of an object is, if it is one.
    #[inline]
    fn slot(&self, object: Object, property: usize) -> Option<usize> {
        let (first, stride) = self.properties[property].field?;
        (object.class == GAME || (object.class == PLAYER && stride > 0)).then(|| first + stride * object.index as usize)
    }

    #[inline]
    pub fn read(&mut self, heap: &mut Heap, slots: &[Datum], slot: usize) -> Outcome {
        self.held[slot].value.map_or_else(|| self.load(heap, slots, slot), Ok)
    }

    #[inline]
    fn load(&mut self, heap: &mut Heap, slots: &[Datum], slot: usize) -> Outcome {
        let value = heap.copy_datum(&slots[slot])?;
        if value.has_parts() {
            heap.pin();
        }
        self.held[slot] = Held { value: Some(value), is_read: true, is_written: false };
        self.reads.push(slot);
        Ok(value)
    }

    #[inline]
    pub fn get(&mut self, heap: &mut Heap, slots: &[Datum], object: Object, property: usize) -> Outcome {
        match self.slot(object, property) {
            Some(slot) => self.read(heap, slots, slot),
            None => self.get_other(heap, slots, object, property),
        }
    }

    fn number(&mut self, heap: &mut Heap, slots: &[Datum], slot: usize) -> Outcome<u32> {
        Ok(self.read(heap, slots, slot)?.as_number().ok_or(Stop::Unusual)? as u32)
    }

    #[inline(never)]
    fn get_other(&mut self, heap: &mut Heap, slots: &[Datum], object: Object, property: usize) -> Outcome {
        let Property { common, setting, .. } = &self.properties[property];
        let common = match (object.class, *common) {
            (RULES, _) => return heap.copy_datum(setting.as_ref().ok_or(Stop::Unusual)?),
            (GAME, Some(Common::Rules)) => return Ok(Value::object(RULES, 0)),
            (GAME, Some(Common::Round)) => return self.read(heap, slots, ROUND),
            (GAME, Some(Common::Family)) => return heap.new_text("own"),
            (GAME, Some(common)) | (PLAYER, Some(common @ (Common::Seat | Common::Name))) => common,
            _ => return Err(Stop::Unusual),
        };
        let seats = self.number(heap, slots, SEATS)?;
        let player = |player: u32| Value::object(PLAYER, player);
        let mover = match common {
            Common::Seats => return Ok(Value::number(seats.into())),
            Common::Others => return heap.new_array((1..seats).map(player)).inspect(|_| heap.pin()),
            _ => self.number(heap, slots, SEAT)?,
        };
        let (seat, player_in) = ((mover + object.index) % seats, |seat: u32| (seat + seats - mover) % seats);
        match common {
            Common::Seat => Ok(Value::number(seat.into())),
            Common::Name => heap.new_text(&stand_in(seat as usize)),
            Common::Players => heap.new_array((0..seats).map(player_in).map(player)),
            _ => heap.array_of(seats as usize, |heap, seat| {
                self.get(heap, slots, Object { class: PLAYER, index: player_in(seat as u32) }, self.score)
            }),
        }
    }

    #[inline]
    pub fn set(
        &mut self,
        heap: &mut Heap,
        words: &mut Memo<Arc<str>>,
        object: Object,
        property: usize,
        mut value: Value,
    ) -> Outcome<()> {
        let slot = self.slot(object, property).ok_or(Stop::Unusual)?;
        let is_fit = |score: i64| score.unsigned_abs() <= MAX_SCORE as u64;
        if self.properties[property].is_score && !value.as_number().is_some_and(is_fit) {
            return Err(Stop::Unusual);
        }
        if !heap.is_plain(value) {
            // A field holds a letter as a word.
            value = heap.copy_datum(&heap.to_datum(value, words)?)?;
        }
        let held = &mut self.held[slot];
        if value.has_parts() {
            heap.pin();
            // Only Rhai knows whether this is the slip of adding a text to a number.
            if heap.has_joined && held.value.is_some_and(|old| turns_into_text(heap, old, value)) {
                return Err(Stop::Unusual);
            }
        }
        held.value = Some(value);
        if !std::mem::replace(&mut held.is_written, true) {
            self.written.push(slot);
        }
        Ok(())
    }

    /// Lists the slots that were written, with their values. A number that is known to be as it was is left out.
    #[inline]
    pub fn list_writes(
        &self,
        heap: &Heap,
        slots: &[Datum],
        words: &mut Memo<Arc<str>>,
        writes: &mut Vec<(usize, Datum)>,
    ) -> Outcome<()> {
        let mut count = 0;
        for &slot in &self.written {
            let Held { value, is_read, .. } = self.held[slot];
            let value = value.ok_or(Stop::Unusual)?;
            if is_read && value.as_number().is_some_and(|number| slots[slot].as_number() == Some(number)) {
                continue;
            }
            match writes.get_mut(count) {
                Some(write) => write.0 = heap.overwrite(&mut write.1, value, words).map(|_| slot)?,
                None => writes.push((slot, heap.to_datum(value, words)?)),
            }
            count += 1;
        }
        writes.truncate(count);
        Ok(())
    }
}

fn turns_into_text(heap: &Heap, old: Value, new: Value) -> bool {
    match (heap.items(old), heap.items(new)) {
        (Some(old), Some(new)) => old.iter().zip(new).any(|(&old, &new)| turns_into_text(heap, old, new)),
        _ => !old.has_parts() && heap.text(new).is_some(),
    }
}
