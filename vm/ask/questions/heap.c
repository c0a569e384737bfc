/* `heap MOMENT FILE`: writes a heap dump of that moment. */
#include "../arrival.h"
#include "../rows.h"
#include "../sites.h"
#include "questions.h"
#include "vitro/exec/frame.h"
#include "vitro/jdk/heap_dump.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static const char *path;

static void dump(Arrival arrival) {
    int64_t size = heap_dump_write((HeapDump){.path = path});
    if (size < 0) {
        remark("cannot write %s: %s", path, strerror(errno));
        end_answer(EXIT_FAILURE);
    }
    const Frame *frame = frame_to_show(frame_top(arrival.thread), AUTHOR_JDK);
    Row *row = row_create(arrival.thread, frame, arrival.name);
    buffer_format(&row->text, "wrote %s, of %" PRId64 " bytes", path, size);
    row_set(row, "file", path);
    row_print(row);
}

void answer_heap(char **arguments) {
    path = arguments[1];
    arrive_at(arguments[0], dump);
}
