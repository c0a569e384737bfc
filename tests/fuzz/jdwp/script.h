/* Turns a line of text into a command's body, so that a fuzzer can name things that exist. Each
 * word is a letter and a number:
 *
 *   b, i, l   a byte, an int, a long          o   that one of Target.round's things
 *   c         that one of a few classes       m   that method of Target
 *   f         that field of Target            F   that frame of the stopped thread
 *   x         Target's class file             s   the rest of the word, as a string
 *   t         the next letter, as a tag       r   the id of the input's nth request */
#ifndef FUZZ_JDWP_SCRIPT_H
#define FUZZ_JDWP_SCRIPT_H

#include "client.h"

/* Runs the program to Target.pause, and learns the ids there. */
void script_begin(void);
void script_write_word(Writer *body, const char *word);
/* Whether the command keeps to Target. Through the class library's own methods and fields, a
 * debugger can do all that native code could. */
bool script_is_harmless(int set, int number, const Writer *body);

#endif
