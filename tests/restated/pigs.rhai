// Standard Pass the Pigs, spelled out on top of another game.
let rules = game("two-dice-pig");
rules.target = 100;
rules.dice = 1;
rules.hold = false;
rules.default_seed = 2022;
rules.names = ["Wilbur", "Charlotte", "John", "Fern", "Templeton", "Avery", "Homer", "Henry", "Dr. Dorian", "Aranea"];
rules.faces = [
    #{ name: "Side", weight: 2, text: "on side" },
    #{ name: "Razorback", value: 10, text: "on back" },
    #{ name: "Trotter", value: 10, text: "upright" },
    #{ name: "Snouter", value: 15, text: "on snout" },
    #{ name: "Jowler", value: 5, weight: 2, text: "on ear" },
];
rules.outcome = |faces| if faces[0] == "Side" { "pass" } else { faces[0].value };
