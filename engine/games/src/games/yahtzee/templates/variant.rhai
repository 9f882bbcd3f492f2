// Add a category, or replace the one of that name. The dice come sorted.
// rules.category("All Even", |dice| if dice.all(|die| die % 2 == 0) { 20 } else { 0 });

// Rename or remove one. `rules.clear_lower()` removes every lower category.
// rules.rename("Ones", "Aces");
// rules.remove("Full House");
