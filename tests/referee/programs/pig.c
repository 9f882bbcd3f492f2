// Pig for two people, which ends once the points are banked. The argument plants a fault.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

static const char *planted = "";

static int has(const char *fault) { return strstr(planted, fault) != NULL; }

static char ask(const char *prompt) {
    char line[80];
    printf("%s ", prompt);
    if (!fgets(line, sizeof line, stdin)) exit(1);
    return line[0];
}

static int again(int points) {
    for (;;) {
        char answer = ask("Again? [y/n]");
        if (answer == 'n' && points < 6 && has("refuses-hold")) answer = '?';
        if (answer == 'y' || answer == 'n' || has("junk-holds")) return answer == 'y';
        puts("Please answer y or n.");
    }
}

int main(int argc, char **argv) {
    const char *names[] = {"North", "South"};
    int scores[] = {0, 0}, seat = 0, rolls = 0, game = atoi(getenv("DICECUP_GAME"));
    if (argc > 1) planted = argv[1];
    if (!has("no-seed")) srand(has("clock") ? time(NULL) : game);
    ask("Press Enter to start");
    for (;; seat = 1 - seat) {
        int points = 0;
        do {
            // Like the clock, this gives several throws in a row one seed.
            if (has("reseeds")) srand(1000 * game + rolls++ / 8);
            int die = 1 + rand() % (has("no-six") ? 5 : 6);
            printf("%s throws a %d\n", names[seat], die);
            points = die == 1 ? 0 : points + die;
            if (points == 17 && has("crash")) abort();
            printf("This turn: %d\n", points);
        } while (points > 0 && again(points));
        scores[seat] += points;
        printf("%s now has %d\n", names[seat], scores[seat]);
        if (scores[seat] >= 100 + has("past-100")) break;
    }
    printf("%s takes the game\n", names[has("last-wins") ? 1 : seat]);
    return 0;
}
