/* Writes the value stream of one Gaviota table to standard output.
 *
 *     dump FOLDER SCHEME MATERIAL        for example: dump gtb4 4 KQvKR
 *
 * Only the order of positions is decided here, and that men need squares of their own and pawns
 * stay off the end ranks. Every other byte, "the wrong side is in check" too, is Gaviota's.
 */
#include <gtb-probe.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_MEN = 4, CACHE_BYTES = 64 << 20 };

/* The men in table order: white king, White's others, Black's others, black king. */
static struct { int black; unsigned char piece; unsigned square; } men[MOST_MEN];
static int count;

static void fail(const char *why) {
    fprintf(stderr, "%s\n", why);
    exit(1);
}

static void add_man(int black, char letter) {
    static const char letters[] = "PNBRQK"; /* in the order of TB_pieces */
    const char *found = strchr(letters, letter);
    if (!found || count == MOST_MEN) fail("not a material of up to four men");
    men[count].black = black;
    men[count++].piece = (unsigned char)(tb_PAWN + (found - letters));
}

static void read_material(const char *text) {
    const char *black = strstr(text, "vK");
    if (!black) fail("the material must look like KQvKR");
    for (const char *letter = text; letter < black; letter++) add_man(0, *letter);
    for (const char *letter = black + 2; *letter; letter++) add_man(1, *letter);
    add_man(1, 'K');
}

static int stream_byte(unsigned turn) {
    unsigned squares[2][MOST_MEN + 1], info, plies;
    unsigned char pieces[2][MOST_MEN + 1];
    int listed[2] = {0, 0};
    unsigned long long taken = 0;

    for (int i = 0; i < count; i++) {
        unsigned square = men[i].square;
        int side = men[i].black;
        if (taken >> square & 1) return 0;
        if (men[i].piece == tb_PAWN && (square < tb_A2 || square > tb_H7)) return 0;
        taken |= 1ULL << square;
        squares[side][listed[side]] = square;
        pieces[side][listed[side]++] = men[i].piece;
    }
    for (int side = 0; side < 2; side++) {
        squares[side][listed[side]] = tb_NOSQUARE;
        pieces[side][listed[side]] = tb_NOPIECE;
    }
    if (!tb_probe_hard(turn, tb_NOSQUARE, tb_NOCASTLE, squares[0], squares[1], pieces[0],
                       pieces[1], &info, &plies))
        fail("Gaviota cannot read this table");
    if (info == tb_FORBID) return 0;
    if (info == tb_DRAW) return 1;

    int mover_wins = (info == tb_WMATE) == (turn == tb_WHITE_TO_MOVE);
    if (plies >= 253 || mover_wins != (int)(plies % 2)) fail("Gaviota gave an impossible distance");
    return 2 + (int)plies;
}

/* Loops over the squares of man i and of those after him. Identical men go in ascending order. */
static void place(unsigned turn, int i) {
    if (i == count) {
        putchar(stream_byte(turn));
        return;
    }
    int twin = i > 0 && men[i].black == men[i - 1].black && men[i].piece == men[i - 1].piece;
    for (men[i].square = twin ? men[i - 1].square + 1 : 0; men[i].square < 64; men[i].square++)
        place(turn, i + 1);
}

int main(int argc, char **argv) {
    if (argc != 4) fail("usage: dump FOLDER SCHEME MATERIAL");
    read_material(argv[3]);
    tb_init(0, atoi(argv[2]), tbpaths_add(tbpaths_init(), argv[1]));
    tbcache_init(CACHE_BYTES, 0);
    place(tb_WHITE_TO_MOVE, 0);
    place(tb_BLACK_TO_MOVE, 0);
    return fflush(stdout) != 0;
}
