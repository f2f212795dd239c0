// Telnet's commands (RFC 854 and 885).
export const [EOR, SE, IP, AYT, EC, EL, GA, SB] = [239, 240, 244, 246, 247, 248, 249, 250];
export const [WILL, WONT, DO, DONT, IAC] = [251, 252, 253, 254, 255];

// Its options (RFC 856, 857, 858, 885, 1073 and 2066).
export const [BINARY, ECHO, SUPPRESS_GO_AHEAD, END_OF_RECORD, NAWS, CHARSET] = [0, 1, 3, 25, 31, 42];
