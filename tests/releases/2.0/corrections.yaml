# Results that this release got wrong: see docs/releasing.md.
