/* The verifier's entry. It checks nothing yet. */
#include "vitro/class.h"

bool class_verify(Thread *thread, Class *class) {
    (void)thread, (void)class;
    return true;
}
