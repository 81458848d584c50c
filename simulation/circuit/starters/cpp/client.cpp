// The networking: an SCR client that hands each tick to the Driver. You need not change it.
//
// Usage: ./driver [PORT]    Without PORT it uses the variable SCR_PORT, or else 3001.
#include <arpa/inet.h>
#include <netinet/in.h>
#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>
#include <iostream>
#include <locale>
#include <sstream>
#include <stdexcept>
#include <system_error>

#include "driver.h"

namespace {

// SCR's numbers have a decimal point, whatever the language of this computer.
std::stringstream plainText(const std::string& text = "") {
    std::stringstream stream(text);
    stream.imbue(std::locale::classic());
    return stream;
}

int choosePort(int argc, char** argv) {
    const char* given = argc > 1 ? argv[1] : std::getenv("SCR_PORT");
    if (!given) return 3001;
    int port = 0;
    std::stringstream text = plainText(given);
    if (!(text >> port) || !text.eof() || port < 1 || port > 65535) {
        throw std::runtime_error("The port must be a number from 1 to 65535, not " + text.str());
    }
    return port;
}

int connectTo(int port) {
    sockaddr_in address{};
    address.sin_family = AF_INET;
    address.sin_port = htons(port);
    address.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
    int server = socket(AF_INET, SOCK_DGRAM, 0);
    if (server < 0 || connect(server, reinterpret_cast<sockaddr*>(&address), sizeof address) < 0) {
        throw std::system_error(errno, std::generic_category(), "Cannot open a socket");
    }
    return server;
}

void sendText(int server, const std::string& text) { send(server, text.data(), text.size(), 0); }

// The next message without its closing NUL, or nothing if no server is listening.
std::string receiveText(int server) {
    char buffer[4096];
    ssize_t length = recv(server, buffer, sizeof buffer - 1, 0);
    buffer[length < 0 ? 0 : length] = '\0';
    return buffer;
}

// Ask for a car until the server answers, so that either may be started first.
void identify(int server) {
    std::stringstream greeting = plainText();
    greeting << "SCR(init";
    for (double angle : Driver::ANGLES) greeting << ' ' << angle;
    greeting << ')';
    while (true) {
        sendText(server, greeting.str());
        pollfd answer{server, POLLIN, 0};
        if (poll(&answer, 1, 1000) > 0 && receiveText(server) == "***identified***") return;
        if (answer.revents & POLLERR) usleep(100000);
    }
}

// A message looks like "(angle 0.01)(track 5.3 5.5 ...)".
Sensors parse(const std::string& message) {
    Sensors sensors;
    std::stringstream text = plainText(message);
    char bracket;
    std::string name;
    while (text >> bracket >> name) {
        std::vector<double>& values = sensors.readings[name];
        for (double value; text.peek() == ' ' && text >> value;) values.push_back(value);
        text >> bracket;
    }
    return sensors;
}

std::string format(const Action& action) {
    std::stringstream text = plainText();
    text << "(accel " << action.accel << ")(brake " << action.brake << ")(steer " << action.steer
         << ")(gear " << action.gear << ")";
    return text.str();
}

// Drive one race. True if the server then wants another.
bool race(int server) {
    Driver driver;
    while (true) {
        std::string message = receiveText(server);
        if (message.empty()) throw std::runtime_error("The server has gone.");
        if (message == "***shutdown***") return false;
        if (message == "***restart***") return true;
        if (message[0] == '(') sendText(server, format(driver.drive(parse(message))));
    }
}

}  // namespace

int main(int argc, char** argv) {
    try {
        int port = choosePort(argc, argv);
        int server = connectTo(port);
        std::cout << "Looking for an SCR server on port " << port << "." << std::endl;
        do {
            identify(server);
        } while (race(server));
    } catch (const std::exception& error) {
        std::cerr << error.what() << '\n';
        return 1;
    }
}
