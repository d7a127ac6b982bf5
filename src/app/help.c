#include "app/help.h"

#include "app/options.h"

#define PURPOSE "Solves the 2D compressible Euler equations, with the answers of CloverLeaf 1.3."

static const char *const examples[] = {
    "clover_leaf InputDecks/clover_bm_short.in --json run.json",
    "OMP_NUM_THREADS=8 mpirun -n 4 clover_leaf --set end_step=20 --set test_problem=0",
    "clover_leaf --backend cuda --quiet",
};

static const char *const exit_codes[] = {
    "finished, and passed if there was a test",
    "finished, but missed the known answer",
    "refused before the first step",
    "the solution broke down",
    "a write, an allocation or a device failed",
    "stopped by a signal, with complete outputs",
};

void print_help(FILE *stream) {
  fputs("Usage: clover_leaf [DECK] [options]\n\n" PURPOSE "\n\n", stream);
  for (const Option *o = known_options; o->name; o++)
    fprintf(stream, "  --%s %-*s %s\n", o->name, 19 - (int)strlen(o->name), o->value, o->help);
  fputs("\nExamples:\n", stream);
  for (int k = 0; k < COUNT_OF(examples); k++) fprintf(stream, "  %s\n", examples[k]);
  fputs("\nExit codes:\n", stream);
  for (int k = 0; k < COUNT_OF(exit_codes); k++) fprintf(stream, "  %d  %s\n", k, exit_codes[k]);
  fputs(
      "\nThe deck's keywords are in decks.md: in docs/, or installed in share/doc/clover_leaf/.\n",
      stream);
}

// A bare hyphen would be typeset as a character that a shell does not take.
static void print_roff(FILE *stream, const char *before, const char *text) {
  fputs(before, stream);
  for (; *text; text++) fprintf(stream, "%s%c", *text == '-' ? "\\" : "", *text);
}

void print_man_page(FILE *stream) {
  fputs(".\\\" Made by `make man-page`, from src/app/help.c and the table of options.\n"
        ".TH CLOVER_LEAF 1 \"\" \"clover_leaf\" \"User Commands\"\n"
        ".SH NAME\nclover_leaf \\- 2D compressible hydrodynamics\n"
        ".SH SYNOPSIS\n.B clover_leaf\n.RI [ DECK ]\n.RI [ options ]\n"
        ".SH DESCRIPTION\n" PURPOSE "\n"
        "The results are the same, bit for bit, on any ranks, threads, schedule or back end.\n"
        "With no deck named it reads clover.in; if there is none, it runs test problem 1.\n"
        ".SH OPTIONS\nA value follows its option after a blank or an equals sign.\n"
        "The last repeat wins, and an option wins over the deck.",
        stream);
  for (const Option *o = known_options; o->name; o++) {
    print_roff(stream, "\n.TP\n\\fB\\-\\-", o->name);
    if (*o->value) print_roff(stream, " \\fI", o->value);
    print_roff(stream, "\\fR\n", o->help);
  }
  fputs("\n.SH ENVIRONMENT\n.TP\n.B OMP_NUM_THREADS\n"
        "Threads for each rank. If it is unset, the ranks on a node share its cores.\n"
        ".SH EXIT STATUS\n",
        stream);
  for (int k = 0; k < COUNT_OF(exit_codes); k++)
    fprintf(stream, ".TP\n.B %d\n%s\n", k, exit_codes[k]);
  fputs(".SH EXAMPLES\n.nf", stream);
  for (int k = 0; k < COUNT_OF(examples); k++) print_roff(stream, "\n", examples[k]);
  fputs("\n.fi\n.SH SEE ALSO\n.B clover\\-scale \\-\\-help\nand\n.B clover\\-compare "
        "\\-\\-help\ndescribe the tools for studies.\n"
        "Under the prefix that the program was installed to,\n"
        ".I share/doc/clover_leaf\nholds the manual, where\n.I decks.md\ndescribes the deck and\n"
        ".I outputs.md\nthe files, and\n"
        ".I share/clover_leaf/InputDecks\nholds the usual decks.\n",
        stream);
}
