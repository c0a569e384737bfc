// also: stress
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;

/** Values of every type on their way through JNI: native/jnivalues.c prints what it sees. */
public class JniValues {
    boolean ownBoolean;
    byte ownByte;
    char ownChar;
    short ownShort;
    int ownInt;
    long ownLong;
    float ownFloat;
    double ownDouble;
    Object ownObject;
    static boolean sharedBoolean;
    static byte sharedByte;
    static char sharedChar;
    static short sharedShort;
    static int sharedInt;
    static long sharedLong;
    static float sharedFloat;
    static double sharedDouble;
    static Object sharedObject;

    boolean own(boolean value) { return value; }
    byte own(byte value) { return value; }
    char own(char value) { return value; }
    short own(short value) { return value; }
    int own(int value) { return value; }
    long own(long value) { return value; }
    float own(float value) { return value; }
    double own(double value) { return value; }

    static boolean shared(boolean value) { return value; }
    static byte shared(byte value) { return value; }
    static char shared(char value) { return value; }
    static short shared(short value) { return value; }
    static int shared(int value) { return value; }
    static long shared(long value) { return value; }
    static float shared(float value) { return value; }
    static double shared(double value) { return value; }

    static native boolean echoBoolean(boolean value);
    static native byte echoByte(byte value);
    static native char echoChar(char value);
    static native short echoShort(short value);
    static native int echoInt(int value);
    static native long echoLong(long value);
    static native float echoFloat(float value);
    static native double echoDouble(double value);

    static native boolean truth(int bits);
    static native void primitives(JniValues object);
    static native void objects(JniValues object);
    static native void arrays();
    static native void strings(String text);
    static native ByteBuffer buffers(ByteBuffer direct, ByteBuffer onHeap);

    native double weigh(byte a, double b, long c, float d, char e, double f, short g, float h,
            int i, double j, long k, float l, boolean m, double n, float o, String p);

    double weighInJava(byte a, double b, long c, float d, char e, double f, short g, float h,
            int i, double j, long k, float l, boolean m, double n, float o, String p) {
        double weight = 0;
        for (double each : new double[] {a, b, c, d, e, f, g, h, i, j, k, l, m ? 1 : 0, n, o}) {
            weight = weight * 2 + each;
        }
        return weight + p.length();
    }

    String describe() {
        return "base";
    }

    static class Derived extends JniValues {
        @Override
        String describe() {
            return "derived";
        }

        @Override
        int own(int value) {
            return value + 1;
        }
    }

    static void showEchoes() {
        Object[] echoes = {echoBoolean(true), echoByte(Byte.MIN_VALUE), (int) echoChar('\uffff'),
            echoShort(Short.MIN_VALUE), echoInt(Integer.MIN_VALUE), echoLong(Long.MIN_VALUE),
            echoFloat(-0f), echoDouble(Double.MIN_VALUE), truth(2), truth(256)};
        for (Object echo : echoes) System.out.println(echo);
    }

    public static void main(String[] arguments) {
        System.loadLibrary("jnivalues");
        showEchoes();
        JniValues object = new Derived();
        System.out.println(object.weigh((byte) -1, 2, 3, 4, '5', 6, (short) -7, 8, 9, 10, 11, 12,
                true, 14, 15, "sixteen"));
        primitives(object);
        System.out.println(object.ownLong);
        System.out.println(sharedFloat);
        objects(object);
        arrays();
        for (String text : new String[] {"", "café", "nul\0 中文 \ud83d\ude00"}) strings(text);

        ByteBuffer direct = ByteBuffer.allocateDirect(16).position(2).slice();
        ByteBuffer made = buffers(direct, ByteBuffer.allocate(4));
        System.out.println(StandardCharsets.US_ASCII.decode(direct.limit(6)));
        System.out.println(StandardCharsets.US_ASCII.decode(made));
    }
}
