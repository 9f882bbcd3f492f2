// The faces of the die. Only `name` is required.
// rules.faces = [#{ name: "Skull", outcome: "bust" }, #{ name: "Coin", value: 5, weight: 3 }];

// What a roll does: points, "pass", "bust" or "wipeout". More than one die needs this.
// rules.outcome = |faces| if "Skull" in faces { "bust" } else { faces.map(|face| face.value).sum() };
