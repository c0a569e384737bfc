package wire;

import static java.nio.charset.StandardCharsets.US_ASCII;

import harness.Background;
import harness.Debuggee;
import harness.Run;
import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.LinkedBlockingQueue;

/** A JDWP connection that sends without waiting for replies, as IntelliJ's does. */
public final class Connection implements AutoCloseable {
    static final byte[] HANDSHAKE = "JDWP-Handshake".getBytes(US_ASCII);
    static final int HEADER_SIZE = 11;

    private static final byte REPLY_FLAG = (byte) 0x80;

    /** A reply, and its place among all the packets received. */
    public record Reply(Command command, ErrorCode error, byte[] body, long arrival) {
        /** The items of a reply that must not be an error. */
        public Row row() {
            if (error != ErrorCode.NONE) {
                throw new IllegalStateException(command + " failed with " + error);
            }
            Decoder decoder = new Decoder(body);
            Row row = decoder.read(command.replyLayout);
            decoder.requireEnd();
            return row;
        }
    }

    /** One event. Its items begin with the thread and the location, if it has those. */
    public record Event(EventKind kind, int request, Row row) {}

    /** The events of one packet, and its place among all the packets received. */
    public record Composite(byte policy, List<Event> events, long arrival) {
        public Event first() {
            return events.get(0);
        }
    }

    private record Pending(Command command, CompletableFuture<Reply> reply) {}

    private final Socket socket;
    private final DataInputStream input;
    private final Map<Integer, Pending> pending = new ConcurrentHashMap<>();
    private final BlockingQueue<Optional<Composite>> composites = new LinkedBlockingQueue<>();
    private volatile Exception end;
    private int lastPacketId;

    public Connection(Run run, Socket socket) throws IOException {
        this.socket = run.own(socket);
        shakeHands(socket);
        input = new DataInputStream(new BufferedInputStream(socket.getInputStream()));
        Background.start(this::receiveAll);
    }

    public static Connection to(Run run, int port) throws IOException {
        return new Connection(run, new Socket(Debuggee.LOOPBACK, port));
    }

    static void shakeHands(Socket socket) throws IOException {
        socket.setTcpNoDelay(true);
        socket.getOutputStream().write(HANDSHAKE);
        if (!Arrays.equals(HANDSHAKE, socket.getInputStream().readNBytes(HANDSHAKE.length))) {
            throw new IOException("the handshake was not returned");
        }
    }

    static byte[] packet(int id, int set, int number, byte[] body) {
        ByteBuffer packet = ByteBuffer.allocate(HEADER_SIZE + body.length);
        packet.putInt(packet.capacity()).putInt(id).put((byte) 0);
        return packet.put((byte) set).put((byte) number).put(body).array();
    }

    public CompletableFuture<Reply> send(Command command, Object... items) throws IOException {
        return sendBytes(command, command.set, command.number, Encoder.encode(items));
    }

    synchronized CompletableFuture<Reply> sendBytes(
            Command command, int set, int number, byte[] body) throws IOException {
        CompletableFuture<Reply> reply = new CompletableFuture<>();
        pending.put(++lastPacketId, new Pending(command, reply));
        if (end != null) {
            throw new IOException("the connection has ended", end);
        }
        socket.getOutputStream().write(packet(lastPacketId, set, number, body));
        return reply;
    }

    public Composite awaitEvents() throws IOException, InterruptedException {
        return composites.take().orElseThrow(
                () -> new IOException("the connection has ended", end));
    }

    public boolean hasEvents() {
        return !composites.isEmpty();
    }

    /** Ends the connection with a reset, as when a debugger is killed. */
    public void abort() throws IOException {
        socket.setSoLinger(true, 0);
        socket.close();
    }

    @Override
    public void close() throws IOException {
        socket.close();
    }

    private void receiveAll() {
        try {
            for (long arrival = 0; ; arrival++) {
                receive(arrival);
            }
        } catch (IOException | RuntimeException problem) {
            end = problem;
            pending.values().forEach(request -> request.reply().completeExceptionally(problem));
            composites.add(Optional.empty());
        }
    }

    private void receive(long arrival) throws IOException {
        byte[] body = new byte[input.readInt() - HEADER_SIZE];
        int id = input.readInt();
        boolean isReply = input.readByte() == REPLY_FLAG;
        int errorOrCommand = input.readUnsignedShort();
        input.readFully(body);
        Command composite = Command.EVENT_COMPOSITE;
        if (isReply) {
            ErrorCode error = ErrorCode.of(errorOrCommand);
            Pending request = pending.remove(id);
            request.reply().complete(new Reply(request.command(), error, body, arrival));
        } else if (errorOrCommand == (composite.set << Byte.SIZE | composite.number)) {
            composites.add(Optional.of(decodeComposite(body, arrival)));
        } else {
            throw new IOException("the VM sent the command " + Integer.toHexString(errorOrCommand));
        }
    }

    private static Composite decodeComposite(byte[] body, long arrival) {
        Decoder decoder = new Decoder(body);
        byte policy = decoder.readByte();
        List<Event> events = new ArrayList<>();
        for (int left = decoder.readInt(); left > 0; left--) {
            EventKind kind = EventKind.of(decoder.readByte());
            events.add(new Event(kind, decoder.readInt(), decoder.read(kind.layout)));
        }
        decoder.requireEnd();
        return new Composite(policy, events, arrival);
    }
}
