#include "vitro/base/release.h"

#include "vitro/base/types.h"

typedef struct Release {
    int number;
    Releases bit;
} Release;

static const Release supported[] = {{17, JDK_17}, {21, JDK_21}, {25, JDK_25}};

static const Release *in_use = &supported[0];

static const Release *find_release(int number) {
    for (size_t i = 0; i < COUNT_OF(supported); i++) {
        if (supported[i].number == number) return &supported[i];
    }
    return NULL;
}

bool jdk_release_is_supported(int release) {
    return find_release(release) != NULL;
}

int jdk_release(void) {
    return in_use->number;
}

bool jdk_is(Releases releases) {
    return (in_use->bit & releases) != 0;
}

void jdk_set_release(int release) {
    in_use = find_release(release);
}
