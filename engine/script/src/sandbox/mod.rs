//! The bounds within which all script code runs.

use std::cell::{Cell, RefCell};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::rc::{Rc, Weak};
use std::time::Duration;
use std::{io, ptr};

use rhai::{EvalAltResult, Position};

use dicecup_rules::limits::{MAX_ITEMS, MIB};
use dicecup_rules::text::{counted, grouped, quoted, size};

use super::captures::Captures;
use super::compiler::{Outcome, Stop};
use super::meter::{self, Usage};
use super::ticker::Ticker;
use super::{Fault, Native, Options, Source, memory_cap, stack, with_large_stack};

/// Calls within calls.
pub const MAX_CALL_DEPTH: usize = 32;

/// Operations past a limit in which a script may reach a variable. An error raised there keeps
/// its position, while Rhai forgets where it terminated a function.
const GRACE: i64 = 100;

/// The memory that it may take meanwhile.
const GRACE_BYTES: isize = MIB as isize;

thread_local! {
    /// The innermost sandbox that this thread has entered. It is only compared.
    static ENTERED: Cell<*const Sandbox> = const { Cell::new(ptr::null()) };
}

/// Whether this thread is in a script, where a panic is caught and reported as the script's fault.
pub fn is_running() -> bool {
    !ENTERED.get().is_null()
}

/// The complaint about an array, map or string that is past the limit.
pub fn too_large<E: From<String>>() -> E {
    format!("an array, map or string has passed the limit of {} items", grouped(MAX_ITEMS as u64)).into()
}

/// The same as Rhai raises it, which `try` does not catch.
pub fn data_too_large<T>() -> Native<T> {
    Err(EvalAltResult::ErrorDataTooLarge(String::new(), Position::NONE).into())
}

/// What a script can use up.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Limit {
    Operations,
    Time,
    Memory,
    Stack,
}

/// The budget of one load or one bot. Rhai's own counter misses whatever happens in callbacks.
pub struct Sandbox {
    pub options: Options,
    source: Source,
    /// Operations; below 0 once any limit is passed.
    left: Cell<i64>,
    /// Which limit that was, and what the script had taken by then.
    passed: Cell<(Limit, Usage)>,
    /// What the script has taken. While it runs, the meter has this.
    usage: Cell<Usage>,
    /// The time that compiled code may still lose, at no cost to the script, in calls that it gives up.
    spare_time: Cell<Duration>,
    /// While compiled code runs, the script's time when that began.
    tried_since: Cell<Option<Duration>>,
    has_printed: Cell<bool>,
    captures: RefCell<Vec<Weak<Captures>>>,
    on_leaving: RefCell<Vec<Box<dyn FnOnce()>>>,
    ticker: io::Result<Ticker>,
}

impl Sandbox {
    pub fn new(source: &Source, options: &Options) -> Rc<Self> {
        if let Some(host) = &options.host {
            host.prepare();
        }
        let sandbox = Self {
            options: options.clone(),
            source: source.clone(),
            left: Cell::new(0),
            passed: Cell::new((Limit::Operations, Usage::default())),
            usage: Cell::default(),
            spare_time: Cell::default(),
            tried_since: Cell::default(),
            has_printed: Cell::new(false),
            captures: RefCell::default(),
            on_leaving: RefCell::default(),
            ticker: Ticker::start(),
        };
        sandbox.refill();
        Rc::new(sandbox)
    }

    /// Starts a new load or game. Closures lose what they have captured, unless the top level made them.
    pub fn refill(&self) {
        if self.captures.borrow().iter().filter_map(Weak::upgrade).any(|captures| captures.has_passing()) {
            // Inside, so that no other script is credited with the memory.
            let _ = self.enter(|| {
                self.each_captures(Captures::free_passing);
                Ok::<_, Fault>(())
            });
        }
        self.left.set(self.options.max_operations.try_into().unwrap_or(i64::MAX));
        self.passed.set((Limit::Operations, Usage::default()));
        self.usage.take();
        self.spare_time.set(self.options.max_time / 2);
        self.tried_since.update(|since| since.map(|_| Duration::ZERO));
        self.has_printed.set(false);
        if self.is_entered() {
            meter::switch_to(Usage::default());
        }
    }

    /// The operations since the last refill.
    pub fn operations(&self) -> u64 {
        self.options.max_operations.min(i64::MAX as u64).saturating_sub_signed(self.left.get())
    }

    /// The operations that are still allowed.
    pub fn operations_left(&self) -> u64 {
        self.left.get().try_into().unwrap_or(0)
    }

    /// Whether the script has printed since the last refill, or since this was last asked.
    pub fn take_printed(&self) -> bool {
        self.has_printed.take()
    }

    /// Counts the operations of a call that need not run again, unless they would pass the limit.
    #[inline]
    pub fn spend(&self, operations: u64) -> bool {
        let left = self.left.get() - operations as i64;
        if left >= 0 {
            self.left.set(left);
        }
        left >= 0
    }

    /// Runs `work` from inside, and counts the time of the scripts that it enters as this one's.
    pub fn paying_for<T>(&self, work: impl FnOnce() -> T) -> T {
        let (before, started) = (meter::read().time, meter::clock());
        let result = work();
        let usage = meter::read();
        meter::switch_to(Usage { time: usage.time.max(before + meter::clock().saturating_sub(started)), ..usage });
        if meter::read().time > self.options.max_time {
            self.measure();
        }
        result
    }

    pub(super) fn print(&self, text: &str) {
        self.has_printed.set(true);
        self.options.print(text);
    }

    /// Counts one of Rhai's operations, and says whether the script must be terminated.
    #[inline]
    pub fn step(&self) -> bool {
        self.left.set(self.left.get() - 1);
        (self.left.get() < -GRACE || meter::is_due() || stack::is_low()) && self.must_terminate()
    }

    /// Counts work that is done natively on a script's behalf.
    #[inline]
    pub fn charge(&self, operations: usize) -> Native<()> {
        self.left.set(self.left.get() - operations as i64);
        if meter::is_due() {
            self.measure();
        }
        self.ensure_unspent()
    }

    /// Gives back operations that were not the script's own.
    pub(super) fn refund(&self, operations: i64) {
        if self.passed.get().0 == Limit::Operations {
            self.left.set(self.left.get().saturating_add(operations));
        }
    }

    #[inline]
    pub(super) fn ensure_unspent(&self) -> Native<()> {
        if self.is_spent() { Err(self.spent_message().into()) } else { Ok(()) }
    }

    /// Whether the script has passed its limit on operations, time, memory or stack.
    #[inline]
    pub fn is_spent(&self) -> bool {
        self.left.get() < 0
    }

    #[cold]
    pub fn spent_message(&self) -> String {
        let limit = match self.passed.get().0 {
            Limit::Operations => counted(self.options.max_operations, "operation"),
            Limit::Time => format!("{} seconds of processor time", self.options.max_time.as_secs_f64()),
            Limit::Memory => format!("{} of memory", size(memory_cap::script_bytes())),
            Limit::Stack => return "calls and values are nested deeper than the limit of the stack".to_owned(),
        };
        format!("the script has passed the limit of {limit}")
    }

    #[cold]
    pub(super) fn spent_help(&self) -> &'static str {
        match self.passed.get().0 {
            Limit::Operations => {
                "look for a loop that never ends; if the work is real, allow more with `--max-operations N`"
            }
            Limit::Time => {
                "look for a loop that copies large values, or for many playouts; a higher `--max-operations` allows more time too"
            }
            Limit::Memory => "look for a map, or closures, that keep growing",
            Limit::Stack => "under `ulimit`, fewer `--threads` or a higher cap leave each thread more stack",
        }
    }

    /// Runs script code, or drops what it made. No value of the script's may be returned from here.
    ///
    /// It nests: the time and memory of `work` count for this sandbox and for none around it.
    pub fn enter<T, E: From<Fault>>(&self, work: impl FnOnce() -> Result<T, E>) -> Result<T, E> {
        if let Err(error) = &self.ticker {
            return Err(self.fault(format!("cannot start the thread that times scripts: {error}")).into());
        }
        let outer = ENTERED.replace(self);
        let outer_usage = (!ptr::eq(outer, self)).then(|| meter::switch_to(self.usage.get()));
        if self.usage.get().time > self.options.max_time {
            self.measure();
        }
        let outcome = catch_unwind(AssertUnwindSafe(|| with_large_stack(work)));
        if let Some(outer_usage) = outer_usage {
            if self.is_spent() || !self.on_leaving.borrow().is_empty() {
                self.clean_up();
            }
            self.usage.set(meter::switch_to(outer_usage));
        }
        ENTERED.set(outer);
        if outer.is_null() {
            meter::end_turn();
        }
        outcome.unwrap_or_else(|panic| {
            let text = panic.downcast_ref::<String>().map(String::as_str).or_else(|| panic.downcast_ref().copied());
            let message = format!("the interpreter could not run this script: {}", quoted(text.unwrap_or_default()));
            Err(self.fault(message).into())
        })
    }

    /// Runs compiled code inside. If that gives up, the budget is as it was, so that Rhai can make the same call.
    /// It must give up once the spare time is gone, or a script could run for twice its limit.
    pub(crate) fn try_inside<T>(&self, work: impl FnOnce() -> Outcome<T>) -> Outcome<T> {
        if self.spare_time.get().is_zero() {
            return Err(Stop::Spent);
        }
        let (left, passed, usage) = (self.left.get(), self.passed.get(), self.usage.get());
        let outer = self.tried_since.replace(Some(usage.time));
        let outcome = self.enter(|| Ok::<_, Fault>(work())).unwrap_or(Err(Stop::Unusual));
        self.tried_since.set(outer);
        if outcome.is_err() {
            self.left.set(left);
            self.passed.set(passed);
            let now = self.usage.get();
            self.spare_time.update(|spare| spare.saturating_sub(now.time.saturating_sub(usage.time)));
            self.usage.set(Usage { time: usage.time, ..now });
        }
        outcome
    }

    /// Runs `clean_up` at the end of this [`Self::enter`], however it ends.
    pub fn on_leaving(&self, clean_up: impl FnOnce() + 'static) {
        self.on_leaving.borrow_mut().push(Box::new(clean_up));
    }

    /// Where one more script of this sandbox keeps its captured variables.
    pub(super) fn new_captures(&self) -> Rc<Captures> {
        let captures = Rc::default();
        self.captures.borrow_mut().push(Rc::downgrade(&captures));
        captures
    }

    fn each_captures(&self, action: fn(&Captures)) {
        self.captures.borrow().iter().filter_map(Weak::upgrade).for_each(|captures| action(&captures));
    }

    fn is_entered(&self) -> bool {
        ptr::eq(ENTERED.get(), self)
    }

    fn fault(&self, message: String) -> Fault {
        Fault::new(&self.source, Position::NONE, message)
    }

    #[cold]
    fn clean_up(&self) {
        with_large_stack(|| self.on_leaving.take().into_iter().for_each(|clean_up| clean_up()));
        if self.is_spent() {
            self.each_captures(Captures::free_passing);
        }
        if self.passed.get().0 == Limit::Memory {
            memory_cap::trim_heaps();
        }
    }

    #[cold]
    fn must_terminate(&self) -> bool {
        self.measure();
        let is_over = self.left.get() < -GRACE;
        if is_over {
            // Where Rhai cannot call `to_string`, it prints a value itself, with all that its closures hold.
            self.each_captures(Captures::free_passing);
        }
        is_over
    }

    /// Holds the script to the limits other than operations.
    #[cold]
    fn measure(&self) {
        if !self.is_entered() {
            return;
        }
        let max_bytes = memory_cap::script_bytes() as isize;
        meter::wait_if_heavy();
        if !self.is_spent() && meter::read().bytes > max_bytes {
            self.each_captures(Captures::sweep);
        }
        let usage = meter::read();
        let has_tried_enough =
            self.tried_since.get().is_some_and(|since| usage.time.saturating_sub(since) > self.spare_time.get());
        let passed = [
            (Limit::Memory, usage.bytes > max_bytes),
            (Limit::Stack, stack::is_low()),
            (Limit::Time, usage.time > self.options.max_time || has_tried_enough),
        ];
        let Some((limit, _)) = passed.into_iter().find(|(_, is_passed)| *is_passed) else { return };
        let before = self.passed.get().1;
        if !self.is_spent() {
            self.left.set(-1);
            self.passed.set((limit, usage));
        } else if usage.bytes > before.bytes + GRACE_BYTES || (limit == Limit::Time && usage.time > before.time) {
            self.left.set(self.left.get().min(-GRACE - 1));
        }
    }
}

#[cfg(test)]
mod tests;
