package wire;

import static wire.Wire.one;

import harness.Run;
import java.io.IOException;
import java.util.List;
import targets.Named;
import targets.Specimen;

/** A session stopped in {@code Specimen.mix}, with an id of every kind at hand. */
final class Specimens {
    /** Slots of the top frame. */
    static final int INT_SLOT = 5;
    static final int LONG_SLOT = 6;
    static final int STRING_SLOT = 11;

    private static final int HELPER_SLOT_OF_MAIN = 4;

    final Wire wire;
    final Id thread;
    final Id helper;
    final Id frame;
    final Id threadGroup;
    final Id type;
    final Id named;
    final Id arrayType;
    final Id mix;
    final Id object;
    final Id string;
    final Id numbers;
    final Id texts;
    final Id loader;
    final Id module;
    final Id classObject;
    final Id exception;

    Specimens(Run run) throws Exception {
        wire = Wire.startAt(run, Specimen.class, "mix");
        thread = wire.thread();
        Id exceptionType = wire.type(RuntimeException.class);
        exception =
                wire.call(Command.CLASS_NEW_INSTANCE, exceptionType, thread,
                            wire.method(exceptionType, "<init>()"), List.of(), Wire.SINGLE_THREADED)
                        .value(0)
                        .id();
        wire.call(Command.OBJECT_DISABLE_COLLECTION, exception);
        helper = wire.local(1, HELPER_SLOT_OF_MAIN, 'L').id();
        frame = wire.frame(0).id(0);
        threadGroup = wire.call(Command.THREAD_THREAD_GROUP, thread).id(0);
        type = wire.type(Specimen.class);
        named = wire.type(Named.class);
        arrayType = wire.type(int[].class);
        mix = method("mix");
        object = wire.local(0, 0, 'L').id();
        string = fieldValue("text").id();
        numbers = fieldValue("numbers").id();
        texts = fieldValue("texts").id();
        loader = wire.call(Command.TYPE_CLASS_LOADER, type).id(0);
        module = wire.call(Command.TYPE_MODULE, type).id(0);
        classObject = wire.call(Command.TYPE_CLASS_OBJECT, type).id(0);
    }

    Id method(String name) throws IOException {
        return wire.method(type, name);
    }

    Id field(String name) throws IOException {
        return wire.field(type, name);
    }

    Value fieldValue(String name) throws IOException {
        return wire.call(Command.OBJECT_GET_VALUES, object, one(field(name))).first().value(0);
    }
}
