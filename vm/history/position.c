/* Runs slices, live or replayed, takes checkpoints on the way, and restores them. */
#include "position.h"

#include "vitro/exec/probes.h"
#include "vitro/heap/heap.h"
#include "vitro/jni/gate.h"
#include "vitro/options/options.h"
#include "vitro/outside/ending.h"
#include "vitro/outside/journal.h"
#include "vitro/outside/loop.h"
#include "vitro/runtime/observer.h"
#include "vitro/thread/thread.h"

#include <uv.h>

/* A step back replays from the last checkpoint, so checkpoints are taken as often as a sixtieth of
 * the running time pays for. Where that would leave them more than LONG_INTERVAL apart, they may
 * take up to a twelfth. */
#define MILLISECOND UINT64_C(1000000)
#define SHORTEST_INTERVAL (160 * MILLISECOND)
#define LONG_INTERVAL (320 * MILLISECOND)
enum { RUNNING_PER_SAVING = 60, LEAST_RUNNING_PER_SAVING = 12 };
enum { BYTES_SAVED_PER_NANOSECOND = 3 };

Position position;

static uint64_t time_since_checkpoint; /* spent in slices */
static bool has_compacted;             /* the heap, since the last checkpoint */

bool history_is_kept(void) {
    return position.is_kept;
}

bool history_is_past(void) {
    return position.is_past;
}

bool history_is_read_only(void) {
    return position.is_past || (position.is_kept && options.replay_file);
}

Moment history_now(void) {
    return position.now;
}

void history_prepare_change(void) {
    if (position.is_kept) moments_name_now();
    if (history_is_read_only()) {
        scratch_enter();
        return;
    }
    journal_note_interference();
    if (!position.is_kept || position.is_between_eras) return;
    moments_remember_stop();
    position.is_between_eras = true;
}

/* ---- Taking checkpoints ---- */

static void add_checkpoint(bool starts_era) {
    timeline_add(position.now, starts_era);
    has_compacted = false;
    time_since_checkpoint = 0;
}

void position_save(void) {
    bool is_resumable = position.now.phase == PHASE_END_OF_TICK && !gate_has_foreign_frames();
    if (is_resumable && !position_is_at_era_end()) add_checkpoint(false);
}

/* Memory that is written for the first time must be copied once in any case, so only what is
 * written again counts as a cost. */
static uint64_t checkpoint_interval(void) {
    uint64_t cost = snapshot_rewritten_bytes() / BYTES_SAVED_PER_NANOSECOND;
    uint64_t longest = larger_size(LONG_INTERVAL, cost * LEAST_RUNNING_PER_SAVING);
    return smaller_size(larger_size(SHORTEST_INTERVAL, cost * RUNNING_PER_SAVING), longest);
}

/* What Eden holds can be most of a checkpoint, and most of it is garbage. So a costly checkpoint
 * waits a third longer for a young collection that is near. */
static uint64_t interval_with_eden(void) {
    uint64_t interval = checkpoint_interval();
    SpaceUsage eden = heap_usage(SPACE_EDEN);
    bool is_worth_waiting = interval > SHORTEST_INTERVAL && eden.used > eden.capacity / 2;
    return is_worth_waiting ? interval + interval / 3 : interval;
}

/* History is only dropped when a checkpoint is taken, so a full journal calls for one. Replaying a
 * full collection takes longer than copying what it has moved. Just after a young collection is a
 * good time too, since Eden is then nearly empty. */
static bool is_checkpoint_due(bool has_emptied_eden) {
    if (!position.is_past && timeline_is_overfull()) return true;
    uint64_t time = has_emptied_eden ? 2 * time_since_checkpoint : time_since_checkpoint;
    return time >= SHORTEST_INTERVAL && (has_compacted || time >= interval_with_eden());
}

/* ---- Running ---- */

static void run_slice(uint64_t last_tick) {
    uint64_t start = uv_hrtime();
    uint64_t young = heap_collections(COLLECTION_YOUNG).count;
    uint64_t full = heap_collections(COLLECTION_FULL).count;
    bool can_run = loop_has_work();
    scheduler_set_alarm(last_tick);
    loop_run_slice();
    scheduler_set_alarm(NO_ALARM);
    if (position.is_between_eras) return;

    if (can_run) time_since_checkpoint += uv_hrtime() - start;
    has_compacted |= heap_collections(COLLECTION_FULL).count != full;
    if (!scheduler_is_at_end_of_tick() && !replay_ending()) return;
    position.now = moment_at_end_of_tick();
    if (is_checkpoint_due(heap_collections(COLLECTION_YOUNG).count != young)) position_save();
}

/* An era waits for the debugger's invocations to end, and for JNI calls made in a scratch copy,
 * which cannot be replayed from their middle. Other JNI calls do not delay it. */
static bool is_era_due(void) {
    if (timeline_first() && !position.is_between_eras) return false;
    return !history_has_invocations() && !gate_has_foreign_frames();
}

static void run_in_present(uint64_t last_tick) {
    /* No checkpoint is taken during an invocation, so an endless one would fill the memory. */
    if (history_has_invocations() && timeline_is_overfull()) history_adopt_invokes();
    if (is_era_due()) {
        add_checkpoint(true);
        position.is_between_eras = false;
    }
    run_slice(last_tick);
}

/* Probes are placed only for the goal's own tick, so that all before it runs at full speed. */
void position_run_toward(Moment goal) {
    if (moment_compare(position.era_end, goal) < 0) goal = position.era_end;
    uint64_t ticks = scheduler_ticks();
    bool is_near = ticks + 1 >= goal.tick;
    if (moments_watch(is_near ? &goal : NULL)) probes_replan_all();
    uint64_t last_tick = is_near ? goal.tick : goal.tick - 1;
    bool is_tick_over = position.now.phase == PHASE_END_OF_TICK && position.now.tick == ticks;
    run_slice(larger_size(last_tick, ticks + is_tick_over));
}

void position_run_to_end_of(uint64_t tick) {
    if (!position.is_past) {
        run_in_present(tick);
    } else if (tick < position.era_end.tick) {
        run_slice(tick);
    } else {
        position_run_toward(position.era_end);
    }
}

/* ---- Jumping ---- */

void position_leave_present(void) {
    if (position.is_past) return;
    add_checkpoint(true);
    position.is_between_eras = false;
}

bool position_is_at_era_end(void) {
    return position.is_past && position_has_reached(position.era_end);
}

void position_enter_next_era(void) {
    position_restore(timeline_at(position.era_end));
}

void position_note_new_world(void) {
    hooks->world_replaced();
    probes_replan_all();
}

static void resume_present(void) {
    journal_resume_live();
    if (gate_has_foreign_frames()) {
        timeline_drop_last();
        position.is_between_eras = true;
    }
    position_note_new_world();
    hooks->present_reached();
}

void position_restore(const Checkpoint *checkpoint) {
    position.now = checkpoint->moment;
    position.is_past = checkpoint != timeline_last();
    snapshot_restore(checkpoint->snapshot);
    time_since_checkpoint = 0;
    has_compacted = false;
    moments_watch(NULL);
    if (!position.is_past) {
        resume_present();
        return;
    }
    position.era_end = timeline_era_after(position.now)->moment;
    journal_replay_from(checkpoint->journal_position);
    position_note_new_world();
}
