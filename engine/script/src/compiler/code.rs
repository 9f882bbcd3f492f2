//! The code that the machine runs.

use rhai::{ImmutableString, Position};
use rustc_hash::FxHashMap;

use super::library;
use super::operators::{Operator, Orders};
use super::{Heap, Value};

/// A place among the values of one call of a function: its parameters, its variables, and what it is working out.
pub type Register = u8;

/// A place in the code. While a function is being translated, it is a place among that function's labels.
pub type Target = u32;

/// One step. `to` gets its result, and `first` is the first of `count` registers in a row.
#[derive(Debug, Clone, Copy)]
pub enum Op {
    /// It only carries its cost.
    Nothing,
    /// Gives the call up. It has a place among the reasons, unless Rhai will raise an error.
    /// It `is_sure` if its line can never do without it.
    GiveUp {
        reason: Option<u32>,
        is_sure: bool,
    },
    Move {
        to: Register,
        from: Register,
    },
    Number {
        to: Register,
        number: i32,
    },
    Constant {
        to: Register,
        constant: u32,
    },
    /// It also jumps, past any test whose result it settles.
    Flag {
        to: Register,
        flag: bool,
        target: Target,
    },
    Array {
        to: Register,
        first: Register,
        count: u8,
    },
    /// The registers hold the values for a constant array of keys.
    Map {
        to: Register,
        first: Register,
        keys: u32,
    },
    Text {
        to: Register,
        first: Register,
        count: u8,
    },

    /// In these two, `operator` is `+` or `+=`.
    Add {
        operator: Operator,
        to: Register,
        a: Register,
        b: Register,
    },
    AddNumber {
        operator: Operator,
        to: Register,
        a: Register,
        number: i32,
    },
    Subtract {
        to: Register,
        a: Register,
        b: Register,
    },
    Binary {
        operator: Operator,
        to: Register,
        a: Register,
        b: Register,
    },
    BinaryNumber {
        operator: Operator,
        to: Register,
        a: Register,
        number: i32,
    },
    Not {
        to: Register,
        a: Register,
    },
    Negate {
        to: Register,
        a: Register,
    },

    Index {
        to: Register,
        whole: Register,
        index: Register,
    },
    IndexNumber {
        to: Register,
        whole: Register,
        index: i32,
    },
    IndexConstant {
        to: Register,
        constant: u32,
        index: Register,
    },
    Property {
        to: Register,
        whole: Register,
        name: u32,
    },
    /// These two change `whole`, which `is_variable` if it lasts.
    SetIndex {
        whole: Register,
        index: Register,
        value: Register,
        is_variable: bool,
    },
    SetProperty {
        whole: Register,
        name: u32,
        value: Register,
        is_variable: bool,
    },
    Push {
        array: Register,
        item: Register,
    },
    Length {
        to: Register,
        whole: Register,
    },
    IsEmpty {
        to: Register,
        whole: Register,
    },
    Contains {
        to: Register,
        whole: Register,
        item: Register,
    },
    InConstant {
        to: Register,
        constant: u32,
        item: Register,
    },
    /// Whether `max_by` prefers `key` to `best`, which is `()` at first.
    IsBetter {
        to: Register,
        key: Register,
        best: Register,
    },

    Jump {
        target: Target,
    },
    /// A jump backwards, at which the limits are looked at.
    Repeat {
        target: Target,
    },
    /// Jumps if a value, which must be a boolean, is `when`.
    JumpIf {
        a: Register,
        when: bool,
        target: Target,
    },
    /// Jumps if a test of any value gives `when`.
    JumpOn {
        test: Test,
        a: Register,
        when: bool,
        target: Target,
    },
    JumpIfEmpty {
        whole: Register,
        when: bool,
        target: Target,
    },
    JumpIfContains {
        whole: Register,
        item: Register,
        when: bool,
        target: Target,
    },
    JumpIfInConstant {
        constant: u32,
        item: Register,
        when: bool,
        target: Target,
    },
    JumpIfEqualsConstant {
        a: Register,
        constant: u32,
        when: bool,
        target: Target,
    },
    /// Jumps if a comparison gives `when`, which for whole numbers it does in these orders.
    Compare {
        operator: Operator,
        orders: Orders,
        when: bool,
        a: Register,
        b: Register,
        target: Target,
    },
    CompareNumber {
        operator: Operator,
        orders: Orders,
        when: bool,
        a: Register,
        number: i16,
        target: Target,
    },
    JumpIfSame {
        a: Register,
        b: Register,
        target: Target,
    },
    JumpUnlessWithin {
        a: Register,
        range: Register,
        target: Target,
    },
    /// Jumps to a value's case, if it has one.
    Switch {
        a: Register,
        cases: u32,
    },
    /// Makes a cursor before the first item of an array, or else of whatever `for` takes, and jumps.
    Begin {
        to: Register,
        whole: Register,
        is_for: bool,
        target: Target,
    },
    /// Takes a cursor's next item and jumps, if there is one.
    Next {
        to: Register,
        cursor: Register,
        target: Target,
    },

    /// Calls a function of the script's, whose registers begin at `first`, so many of Rhai's levels down.
    Call {
        to: Register,
        first: Register,
        levels: u8,
        function: u32,
    },
    /// A method that changes `this` leaves it in its first register, so nothing that it has made may be dropped.
    Return {
        a: Register,
        keeps_this: bool,
    },
    /// Calls a function that changes nothing, with `count` of `a` and `b`.
    Pure {
        to: Register,
        a: Register,
        b: Register,
        count: u8,
        function: u32,
    },
    /// These may change the first argument.
    Native {
        to: Register,
        first: Register,
        count: u8,
        function: u32,
    },
    Hosted {
        to: Register,
        first: Register,
        count: u8,
        function: u32,
    },
    /// Sorts the array in `first`. The comparison follows: it gets the next two registers, and ends with `Answer`.
    Sort {
        first: Register,
        target: Target,
    },
    Answer {
        a: Register,
    },

    /// Shows a value to a probe of the script's coverage.
    Probe {
        a: Register,
        code: u32,
    },
    /// How many properties of objects have been changed so far.
    Changes {
        to: Register,
    },
    /// Gives up on a value that is past the limit on items.
    CheckWeight {
        a: Register,
    },
}

/// What can be asked of any value.
#[derive(Debug, Clone, Copy)]
pub enum Test {
    True,
    Unit,
    Object,
}

impl Op {
    /// Where it may jump to.
    pub fn target(&mut self) -> Option<&mut Target> {
        match self {
            Self::Jump { target }
            | Self::Repeat { target }
            | Self::Flag { target, .. }
            | Self::JumpIfInConstant { target, .. }
            | Self::JumpIfEqualsConstant { target, .. }
            | Self::Begin { target, .. }
            | Self::JumpIfEmpty { target, .. }
            | Self::JumpIfContains { target, .. }
            | Self::JumpIf { target, .. }
            | Self::JumpOn { target, .. }
            | Self::Compare { target, .. }
            | Self::CompareNumber { target, .. }
            | Self::JumpIfSame { target, .. }
            | Self::JumpUnlessWithin { target, .. }
            | Self::Next { target, .. }
            | Self::Sort { target, .. } => Some(target),
            _ => None,
        }
    }
}

/// A step, with the operations that Rhai would surely count for it.
#[derive(Debug, Clone, Copy)]
pub struct Instruction {
    pub op: Op,
    pub cost: u32,
}

/// A function of Rhai's library or of the helpers.
pub struct Native {
    pub name: ImmutableString,
    pub quick: Option<library::Function>,
}

/// A function of the script's.
#[derive(Clone, Copy, Default)]
pub struct Function {
    pub start: Target,
    /// The most of Rhai's levels that its own closures go down.
    pub levels: usize,
}

/// A script's functions. The first are its entries.
#[derive(Default)]
pub struct Program {
    pub code: Vec<Instruction>,
    /// For each instruction, what it came from.
    pub positions: Vec<Position>,
    pub functions: Vec<Function>,
    pub constants: Vec<Value>,
    /// The names of properties. The first `hosted` are the host's, in its order.
    pub names: Vec<Value>,
    pub hosted: usize,
    pub natives: Vec<Native>,
    /// For each `switch`, where the hashes of its cases lead.
    pub switches: Vec<FxHashMap<u64, Target>>,
    /// Why some code is not compiled.
    pub reasons: Vec<String>,
}

impl Program {
    /// The host's property that an index names.
    #[cold]
    pub fn property_at(&self, heap: &Heap, index: Value) -> Option<usize> {
        self.names[..self.hosted].iter().position(|&name| heap.are_equal(name, index) == Some(true))
    }
}
