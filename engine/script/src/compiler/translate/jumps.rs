//! Lets jumps go straight to where they would end up.

use crate::compiler::code::{Instruction, Op, Test};

/// A longer way is rare, and might be a circle.
const MOST_HOPS: usize = 4;

/// Shortens the jumps from `start` on. Those of loops stay, so that each round pays for its first instruction.
pub fn shorten(code: &mut [Instruction], start: usize) {
    for at in start..code.len() {
        let mut op = code[at].op;
        let known = if let Op::Flag { to, flag, .. } = op { Some((to, flag)) } else { None };
        let is_loop = matches!(op, Op::Repeat { .. } | Op::Next { .. });
        let Some(target) = op.target().filter(|_| !is_loop) else { continue };
        for _ in 0..MOST_HOPS {
            *target = match (code[*target as usize].op, known) {
                (Op::Jump { target }, _) => target,
                (
                    Op::JumpIf { a, when, target: taken } | Op::JumpOn { test: Test::True, a, when, target: taken },
                    Some((to, flag)),
                ) if a == to => {
                    if flag == when {
                        taken
                    } else {
                        *target + 1
                    }
                }
                _ => break,
            };
        }
        code[at].op = match op {
            Op::Jump { target } if matches!(code[target as usize].op, Op::Return { .. }) => code[target as usize].op,
            _ => op,
        };
    }
}
