// The calls that a solution's subscripts are wrapped in, by src/check/run/source/recording.rs.
// src/check/trace/events.rs has the form of the notes.
// Each gives back its last argument, and a reference stays a reference.

#include <cctype>
#include <cstdio>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

namespace dungeon_trace {

constexpr int MAX_EVENTS = 200000;

struct Subscript {
    std::string site, keys;
};

// The subscripts that are still being worked out, innermost last.
inline std::vector<Subscript> pending;

template <class Key>
std::string indices(const Key& key) {
    if constexpr (std::is_integral_v<Key>) return " " + std::to_string(key);
    return "";
}

template <class Row, class Col>
std::string indices(const std::pair<Row, Col>& key) {
    return indices(key.first) + indices(key.second);
}

inline std::string indices(std::string key) {
    for (char& letter : key)
        if (!std::isdigit(static_cast<unsigned char>(letter))) letter = ' ';
    return " " + key;
}

inline void note(const std::string& line) {
    static std::FILE* const file = std::fopen("trace.txt", "w");
    static int events = 0;
    if (!file || events > MAX_EVENTS) return;
    events++;
    std::fprintf(file, "%s\n", line.c_str());
    std::fflush(file);
}

template <class Value>
void note_value(const std::string& kind, const Subscript& subscript, const Value& value) {
    if constexpr (std::is_arithmetic_v<Value> && !std::is_same_v<Value, bool>)
        note(kind + " " + subscript.site + " " + std::to_string(value) + subscript.keys);
}

// Notes the value of the innermost pending subscript, which is then done.
template <class Value>
void finish_subscript(const std::string& kind, const Value& value) {
    note_value(kind, pending.back(), value);
    pending.pop_back();
}

// A call of one of the solution's own functions, which has begun.
struct Call {
    const char* site;
    long long number;

    template <class Value>
    Value leave(Value&& result) const {
        note("leave " + std::to_string(number));
        note_value("read", {site, ""}, result);
        return std::forward<Value>(result);
    }
};

}  // namespace dungeon_trace

inline dungeon_trace::Call dungeon_enter(const char* site) {
    static long long calls = 0;
    calls++;
    dungeon_trace::note("enter " + std::to_string(calls));
    return {site, calls};
}

template <class Key>
Key dungeon_first(const char* site, Key key) {
    dungeon_trace::pending.push_back({site, dungeon_trace::indices(key)});
    return key;
}

template <class Key>
Key dungeon_second(Key key) {
    dungeon_trace::pending.back().keys += dungeon_trace::indices(key);
    return key;
}

template <class Value>
Value dungeon_wrote(Value&& value) {
    dungeon_trace::finish_subscript("write", value);
    return std::forward<Value>(value);
}

template <class Value>
Value dungeon_read(Value&& value) {
    dungeon_trace::finish_subscript("read", value);
    return std::forward<Value>(value);
}
