from morph.machine cimport *
