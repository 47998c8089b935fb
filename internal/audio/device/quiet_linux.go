package device

/*
#cgo pkg-config: alsa
#include <alsa/asoundlib.h>

static void ignore(const char *file, int line, const char *function, int err, const char *format, ...) {}
static void silence(void) { snd_lib_error_set_handler(ignore); }
*/
import "C"

// silenceDriver stops ALSA from printing several lines for each device that it cannot open.
func silenceDriver() { C.silence() }
