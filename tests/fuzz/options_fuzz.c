/* Takes the input for the text of JAVA_TOOL_OPTIONS. */
#include "../../vm/options/parser.h"

#include <assert.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static FILE *discarded;
    if (!discarded) discarded = fopen("/dev/null", "w");

    Parser parser;
    parser_start(&parser, discarded, discarded);
    parser_add_words(&parser, "INPUT", parser_copy(&parser, data, size));
    if (parser_finish(&parser) == OPTION_ACCEPTED) {
        const Options *parsed = &parser.settings.options;
        assert(parsed->stack_size > 0 && parsed->stack_size <= MAXIMUM_STACK_SIZE);
        assert(parsed->maximum_heap_size > 0);
        assert(parsed->initial_heap_size <= parsed->maximum_heap_size);
    }
    parser_free(&parser);
    return 0;
}
