import java.io.IOException;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.net.InetSocketAddress;
import java.net.PortUnreachableException;
import java.net.SocketTimeoutException;
import java.nio.charset.StandardCharsets;

/**
 * The networking: an SCR client that hands each tick to the Driver. You need not change it.
 *
 * <p>Usage: java -cp classes Client [PORT]. The default is the variable SCR_PORT, or else 3001.
 */
public final class Client {
    private final DatagramSocket server;
    private final byte[] buffer = new byte[4096];

    private Client(DatagramSocket server) {
        this.server = server;
    }

    public static void main(String[] args) throws IOException, InterruptedException {
        String given = args.length > 0 ? args[0] : System.getenv().getOrDefault("SCR_PORT", "3001");
        int port = given.matches("[0-9]{1,5}") ? Integer.parseInt(given) : 0;
        if (port < 1 || port > 65535) {
            System.err.println("The port must be a number from 1 to 65535, not " + given);
            System.exit(1);
        }
        try (DatagramSocket server = new DatagramSocket()) {
            server.connect(new InetSocketAddress("127.0.0.1", port));
            System.out.println("Looking for an SCR server on port " + port + ".");
            Client client = new Client(server);
            do {
                client.identify();
            } while (client.race());
        }
    }

    /** Ask for a car until the server answers, so that either may be started first. */
    private void identify() throws IOException, InterruptedException {
        StringBuilder greeting = new StringBuilder("SCR(init");
        for (double angle : Driver.ANGLES) {
            greeting.append(' ').append(angle);
        }
        greeting.append(')');
        server.setSoTimeout(1000);
        while (true) {
            try {
                send(greeting.toString());
                if (receive().equals("***identified***")) break;
            } catch (SocketTimeoutException | PortUnreachableException notYet) {
                Thread.sleep(100);
            }
        }
        server.setSoTimeout(0);
    }

    /** Drive one race. True if the server then wants another. */
    private boolean race() throws IOException {
        Driver driver = new Driver();
        while (true) {
            String message = receive();
            if (message.equals("***shutdown***")) return false;
            if (message.equals("***restart***")) return true;
            if (message.startsWith("(")) send(driver.drive(new Sensors(message)).toMessage());
        }
    }

    private void send(String text) throws IOException {
        byte[] bytes = text.getBytes(StandardCharsets.US_ASCII);
        server.send(new DatagramPacket(bytes, bytes.length));
    }

    /** The next message, without its closing NUL. */
    private String receive() throws IOException {
        DatagramPacket packet = new DatagramPacket(buffer, buffer.length);
        server.receive(packet);
        return new String(buffer, 0, packet.getLength(), StandardCharsets.US_ASCII).trim();
    }
}
