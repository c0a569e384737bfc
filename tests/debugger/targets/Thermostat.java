package targets;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.concurrent.atomic.AtomicIntegerFieldUpdater;

/** Has one field written in each of the ways that frameworks use. */
public final class Thermostat {
    volatile int degrees;

    public static void main(String[] arguments) throws Throwable {
        MethodHandles.Lookup lookup = MethodHandles.lookup();
        VarHandle handle = lookup.findVarHandle(Thermostat.class, "degrees", int.class);
        var updater = AtomicIntegerFieldUpdater.newUpdater(Thermostat.class, "degrees");
        Thermostat room = new Thermostat();
        room.degrees = 1; // @plain
        Thermostat.class.getDeclaredField("degrees").setInt(room, 2); // @reflection
        lookup.findSetter(Thermostat.class, "degrees", int.class).invoke(room, 3); // @setter
        handle.set(room, 4); // @handle
        updater.incrementAndGet(room); // @atomic
        System.out.println(room.degrees); // @end
    }
}
