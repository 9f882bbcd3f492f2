//! The threads that keep slow work away from the keys.
//!
//! None of them is joined: a solve cannot be stopped, and whoever leaves should not wait for one.

use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering::Relaxed};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::Duration;

use ratatui::crossterm::event::{self, Event};

use dicecup_games::catalog::{Catalog, SharedCatalog};
use dicecup_rules::solve::SolutionCache;
use dicecup_transcripts::live::name_of_game;

use super::analyst::Analyst;
use super::host::Host;
use super::levels::may_be_solved;
use super::messages::{Order, Question, Reply, Topic};
use crate::interrupt::STACK_BYTES;
use crate::play::saved_games;
use crate::scripts::ScriptOption;
use crate::solutions::CacheOption;
use crate::solve::SolverOptions;

/// A solved hint that takes longer is preceded by an estimate.
const PATIENCE: Duration = Duration::from_millis(500);
/// How long the session gets to finish a save and end its bots' programs.
const LAST_ORDERS: Duration = Duration::from_millis(500);

/// Whatever wakes the screen.
pub enum News {
    Input(io::Result<Event>),
    Reply(Reply),
    /// A signal asks the process to stop for a while.
    #[cfg(unix)]
    Stop,
    /// It goes on after a stop, in which a shell may have used the terminal.
    #[cfg(unix)]
    Continue,
    /// A thread has panicked.
    Crash,
}

/// The cache of solutions, with a solve's progress kept for the screen in place of a bar.
#[derive(Debug)]
pub struct WatchedCache {
    pub cache: CacheOption,
    /// One more than the percentage that is done, or 0 while nothing is being solved.
    pub progress: Arc<AtomicU32>,
}

struct Solving(Arc<AtomicU32>);

impl Drop for Solving {
    fn drop(&mut self) {
        self.0.store(0, Relaxed);
    }
}

impl SolutionCache for WatchedCache {
    fn load(&self, key: &str) -> Option<Vec<u8>> {
        self.cache.load(key)
    }

    fn save(&self, key: &str, bytes: &[u8]) {
        self.cache.save(key, bytes);
    }

    fn watch(&self) -> Box<dyn Fn(f64) + Sync> {
        let solving = Solving(Arc::clone(&self.progress));
        solving.0.store(1, Relaxed);
        Box::new(move |done: f64| {
            let solving = &solving;
            solving.0.fetch_max(1 + (100.0 * done) as u32, Relaxed);
        })
    }
}

pub struct Workers {
    pub news: Receiver<News>,
    orders: Sender<Order>,
    /// Is closed once the session has been dropped.
    host_is_running: Receiver<()>,
    solver: Sender<Question>,
    estimator: Sender<Question>,
}

struct CrashAlarm(Sender<News>);

impl Drop for CrashAlarm {
    fn drop(&mut self) {
        if std::thread::panicking() {
            let _ = self.0.send(News::Crash);
        }
    }
}

fn spawn(news: &Sender<News>, work: impl FnOnce(&Sender<News>) + Send + 'static) -> io::Result<()> {
    let alarm = CrashAlarm(news.clone());
    let run = move || {
        let alarm = alarm;
        work(&alarm.0);
    };
    std::thread::Builder::new().stack_size(STACK_BYTES).spawn(run).map(drop)
}

impl Workers {
    pub fn start(catalog: &SharedCatalog, scripts: &ScriptOption) -> io::Result<Self> {
        let (to_screen, news) = mpsc::channel();
        let ((orders, for_host), (is_running, host_is_running)) = (mpsc::channel(), mpsc::channel());
        let ((solver, for_solver), (estimator, for_estimator)) = (mpsc::channel(), mpsc::channel());
        let solver_is_busy = Arc::new(AtomicBool::new(false));
        spawn(&to_screen, read_input)?;
        #[cfg(unix)]
        watch_terminal(&to_screen)?;
        let (shared, scripts) = (catalog.clone(), scripts.clone());
        spawn(&to_screen, move |news| {
            let catalog = shared.for_thread();
            let (_is_running, mut host): (Sender<()>, _) = (is_running, Host::new(&catalog, &scripts, saved_games()));
            for reply in for_host.iter().filter_map(|order| host.obey(order)) {
                let _ = news.send(News::Reply(reply));
            }
        })?;
        let (shared, is_busy) = (catalog.clone(), Arc::clone(&solver_is_busy));
        spawn(&to_screen, move |news| solve(&for_solver, &shared.for_thread(), &is_busy, news))?;
        let shared = catalog.clone();
        spawn(&to_screen, move |news| estimate(&for_estimator, &shared.for_thread(), &solver_is_busy, news))?;
        Ok(Self { news, orders, host_is_running, solver, estimator })
    }

    /// A thread that is gone has raised its alarm, so a failure to reach it needs no other.
    pub fn order(&self, order: Order) {
        let _ = self.orders.send(order);
    }

    pub fn ask(&self, question: Question) {
        if matches!(question.topic, Topic::Hint(_)) {
            let _ = self.estimator.send(question.clone());
        }
        let _ = self.solver.send(question);
    }

    /// Lets the session carry out what it has been told, unless a bot is still thinking. Gives the last news.
    pub fn finish(self) -> Receiver<News> {
        drop(self.orders);
        let _ = self.host_is_running.recv_timeout(LAST_ORDERS);
        self.news
    }
}

fn solve(questions: &Receiver<Question>, catalog: &Catalog, is_busy: &AtomicBool, news: &Sender<News>) {
    let mut analyst = Analyst::default();
    while let Ok(first) = questions.recv() {
        is_busy.store(true, Relaxed);
        // Of the hints that were asked for during a solve, only the last is still wanted.
        let (mut hints, costs): (Vec<Question>, Vec<Question>) =
            [first].into_iter().chain(questions.try_iter()).partition(|it| matches!(it.topic, Topic::Hint(_)));
        for question in hints.pop().into_iter().chain(costs) {
            let is_worth_trying = may_be_solved(&name_of_game(&question.history.origin));
            let answer = SolverOptions::default()
                .with_solver(catalog, |solver| analyst.answer(&question, catalog, is_worth_trying.then_some(solver)));
            let _ = news.send(News::Reply(Reply::Answer(question.version, answer)));
        }
        is_busy.store(false, Relaxed);
    }
}

fn estimate(questions: &Receiver<Question>, catalog: &Catalog, solver_is_busy: &AtomicBool, news: &Sender<News>) {
    let mut analyst = Analyst::default();
    while let Ok(mut question) = questions.recv() {
        loop {
            match questions.recv_timeout(PATIENCE) {
                Ok(newer) => question = newer,
                Err(RecvTimeoutError::Timeout) => break,
                Err(RecvTimeoutError::Disconnected) => return,
            }
        }
        if solver_is_busy.load(Relaxed) {
            let _ = news.send(News::Reply(Reply::Answer(question.version, analyst.answer(&question, catalog, None))));
        }
    }
}

fn read_input(news: &Sender<News>) {
    loop {
        let input = event::read();
        let has_failed = input.is_err();
        if news.send(News::Input(input)).is_err() || has_failed {
            return;
        }
    }
}

/// Tells of what no key does: the shell's job control, and the terminal's end.
#[cfg(unix)]
fn watch_terminal(to_screen: &Sender<News>) -> io::Result<()> {
    use rustix::event::{PollFd, PollFlags, poll};
    use signal_hook::consts::{SIGCONT, SIGTSTP};

    let mut signals = signal_hook::iterator::Signals::new([SIGTSTP, SIGCONT])?;
    spawn(to_screen, move |news| {
        for signal in &mut signals {
            let _ = news.send(if signal == SIGTSTP { News::Stop } else { News::Continue });
        }
    })?;
    // The hang-up's signal need not reach this process, and crossterm takes a closed terminal for a quiet one.
    spawn(to_screen, |news| {
        let stdin = io::stdin();
        let mut watched = [PollFd::new(&stdin, PollFlags::HUP)];
        while poll(&mut watched, None) == Err(rustix::io::Errno::INTR) {}
        if watched[0].revents().intersects(PollFlags::HUP | PollFlags::ERR) {
            let _ = news.send(News::Input(Err(io::Error::other("its terminal has closed"))));
        }
    })
}
