#include "vitro/hunt/hunt.h"

#include "races/races.h"
#include "schedule/schedule.h"
#include "trials/trials.h"
#include "vitro/options/options.h"

void hunt_create(void) {
    if (options.schedule) {
        trials_create();
        schedule_create();
    }
    if (options.detect_races) races_create();
}
