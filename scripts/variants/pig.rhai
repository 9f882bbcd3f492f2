// Pig: roll a die until you hold, or a 1 loses the turn.
let rules = game("pigs");
rules.hold = true;

// A face scores its place in the list unless it says otherwise.
rules.faces = [
    #{ name: "1", outcome: "bust" },
    #{ name: "2" },
    #{ name: "3" },
    #{ name: "4" },
    #{ name: "5" },
    #{ name: "6" },
];
