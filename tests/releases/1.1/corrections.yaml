# Results that this release got wrong: see docs/compatibility.md.
- {case: sim-own, at: /stdout/bots/*/win_rate_ci, within: 0.005, reason: &rate "A variance came from a few shared wins or split seeds, so the interval held the truth too seldom."}
- {case: sim-own, at: /stdout/turn_order/*/win_rate_ci, within: 0.005, reason: *rate}
- {case: league, at: /stdout/standings/*/win_rate_ci, within: 0.2, reason: *rate}
- {case: league, at: /stdout/pairs/*/win_rate_cis, within: 0.08, reason: *rate}
