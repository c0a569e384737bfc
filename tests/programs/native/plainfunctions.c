/* Ordinary C functions, for the tests of java.lang.foreign. */
#include <pthread.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stdint.h>

/* NOLINTBEGIN(readability-magic-numbers,readability-function-size): they are the tests' data. */

/* Each kind of structure is passed in its own way. */

typedef struct Odd {
    int8_t bytes[3];
} Odd;
typedef struct Longs {
    int64_t first, second;
} Longs;
typedef struct Doubles {
    double first, second;
} Doubles;
typedef struct Floats {
    float values[3];
} Floats;
typedef struct LongDouble {
    int64_t first;
    double second;
} LongDouble;
typedef struct DoubleLong {
    double first;
    int64_t second;
} DoubleLong;
typedef union Either {
    float real;
    int32_t whole;
} Either;
typedef struct Big {
    int64_t values[7];
} Big;

/* Both structures go down to C, up to Java and back. The second one has no registers left. */
#define RELAY(Name, Type)                                                                          \
    Type relay##Name(Type (*java)(Type, int64_t, int64_t, int64_t, int64_t, int64_t, Type),        \
                     Type first, int64_t a, int64_t b, int64_t c, int64_t d, Type last) {          \
        return java(last, a + b, b + c, c + d, d + a, -1, first);                                  \
    }

RELAY(Odd, Odd)
RELAY(Longs, Longs)
RELAY(Doubles, Doubles)
RELAY(Floats, Floats)
RELAY(LongDouble, LongDouble)
RELAY(DoubleLong, DoubleLong)
RELAY(Either, Either)
RELAY(Big, Big)
RELAY(Boolean, bool)
RELAY(Byte, int8_t)
RELAY(Short, int16_t)
RELAY(Char, uint16_t)
RELAY(Int, int32_t)
RELAY(Long, int64_t)
RELAY(Float, float)
RELAY(Double, double)

/* More of each kind than there are registers. */
#define CROWD(X) X(0), X(1), X(2), X(3), X(4), X(5), X(6), X(7), X(8), X(9)
#define PARAMETERS(n) int8_t b##n, float f##n, int64_t l##n, double d##n
#define DOUBLED(n) (int8_t)(2 * b##n), 2 * f##n, 2 * l##n, 2 * d##n

double relayCrowd(double (*java)(CROWD(PARAMETERS)), CROWD(PARAMETERS)) {
    return java(CROWD(DOUBLED)) + 0.5;
}

double sumDoubles(int count, ...) {
    va_list rest;
    va_start(rest, count);
    double sum = 0;
    while (count-- > 0)
        sum = sum * 2 + va_arg(rest, double);
    va_end(rest);
    return sum;
}

typedef struct Work {
    int (*java)(int);
    int total;
} Work;

static void *work(void *context) {
    Work *work = context;
    for (int i = 1; i <= 3; i++)
        work->total += work->java(i);
    return NULL;
}

int callOnNewThread(int (*java)(int)) {
    Work shared = {java, 0};
    pthread_t thread;
    if (pthread_create(&thread, NULL, work, &shared) != 0) return -1;
    pthread_join(thread, NULL);
    return shared.total;
}

int callBack(int (*java)(int), int argument) {
    return java(argument);
}

int countCalls(void) {
    static __thread int count;
    return ++count;
}

/* NOLINTEND(readability-magic-numbers,readability-function-size) */
