import java.util.Scanner;

/** Pass the Pigs for well-formed input. Each prompt makes a new Scanner, which loses whatever was typed ahead. */
class Pigs {
    static final String[] NAMES = "Wilbur,Charlotte,John,Fern,Templeton,Avery,Homer,Henry,Dr. Dorian,Aranea".split(",");
    static final String[] LANDINGS = {"on side", "on side", "on back", "upright", "on snout", "on ear", "on ear"};
    static final int[] POINTS = {0, 0, 10, 10, 15, 5, 5};

    static long ask(String prompt) {
        System.out.print(prompt);
        return new Scanner(System.in).nextLong();
    }

    public static void main(String[] args) {
        int[] scores = new int[(int) ask("How many players? ")];
        ask("Random seed: ");
        for (int player = 0; ; player = (player + 1) % scores.length) {
            System.out.print(NAMES[player] + " rolls the pig...");
            int side;
            do {
                side = Dice.roll(7) - 1;
                scores[player] += POINTS[side];
                System.out.print(" pig lands " + LANDINGS[side]);
            } while (POINTS[side] > 0 && scores[player] < 100);
            System.out.println();
            if (scores[player] >= 100) {
                System.out.println(NAMES[player] + " wins with " + scores[player] + " points!");
                return;
            }
        }
    }
}
