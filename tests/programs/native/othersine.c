/* Preloaded by recordings/replay.sh, to stand for a machine whose libm rounds differently. */
#include <math.h>

double sin(double angle) {
    return nextafter((double)sinl(angle), 2);
}
