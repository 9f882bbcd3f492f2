//! A system that cannot confine.

use std::io;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitStatus};
use std::sync::Arc;

use super::limits::Excess;

#[derive(Debug)]
pub enum System {}

pub enum Guard {}

pub enum Confined {}

impl System {
    pub fn new(_readable: Vec<PathBuf>, _scratch: &Path) -> Result<Arc<Self>, String> {
        Err("that needs Linux on x86-64 or 64-bit Arm".to_owned())
    }

    pub fn guard(self: &Arc<Self>, _built: &Path, _writable: [&Path; 2], _memory: usize) -> io::Result<Guard> {
        match **self {}
    }
}

impl Guard {
    pub fn start<End>(&self, _command: &Command, _streams: &[End]) -> io::Result<Confined> {
        match *self {}
    }
}

impl Confined {
    pub fn id(&self) -> u32 {
        match *self {}
    }

    pub fn look(&mut self) {
        match *self {}
    }

    pub fn wait(&mut self) -> io::Result<ExitStatus> {
        match *self {}
    }

    pub fn excess(&self) -> Option<Excess> {
        match *self {}
    }
}
