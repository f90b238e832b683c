//! Scalar memory: SMEM.

use std::sync::LazyLock;

use super::Instruction;
use super::field::{Field, field};
use super::opcodes::{Row, Table, Type};
use super::operand::Notation;
use super::text::Modifier::Flag;

const SBASE: Field = field("SBASE", 0, 6);
const SDATA: Field = field("SDATA", 6, 7);
const GLC: Field = field("GLC", 16, 1);
const IMM: Field = field("IMM", 17, 1);
const OFFSET: Field = field("OFFSET", 32, 20);

#[derive(Clone, Copy)]
enum Form {
    Access,
    /// `SDATA` is a number.
    Probe,
    NoAddress,
}

/// Signatures are data, base.
const ROWS: &[Row<Form>] = &[
    (0, Form::Access, ">l", "load_dword{,x2,x4,x8,x16}"),
    (8, Form::Access, ">4", "buffer_load_dword{,x2,x4,x8,x16}"),
    (16, Form::Access, ">l", "store_dword{,x2,x4}"),
    (24, Form::Access, ">4", "buffer_store_dword{,x2,x4}"),
    (32, Form::NoAddress, "", "dcache_{inv,wb,inv_vol,wb_vol}"),
    (36, Form::NoAddress, "l", "mem{,real}time"),
    (38, Form::Probe, "-l", "atc_probe"),
    (39, Form::Probe, "-4", "atc_probe_buffer"),
];

static OPCODES: LazyLock<Table<Form>> = LazyLock::new(|| Table::new("s_", ROWS));

pub(super) fn smem(inst: &mut Instruction) -> Option<()> {
    let opcode = inst.look_up(&OPCODES, &[SBASE, SDATA, GLC, IMM, OFFSET])?;
    let [data, base, ..] = opcode.types;
    inst.push_register(inst.read(SDATA), data.dwords())?;
    match opcode.form {
        Form::NoAddress => return inst.require_zero(&[IMM]),
        Form::Probe => inst.push_immediate(SDATA, Notation::Constant(Type::DWORD))?,
        Form::Access => inst.modifiers = &[Flag(" glc", GLC)],
    }
    inst.push_register(2 * inst.read(SBASE), base.dwords())?;
    if inst.is_set(IMM) {
        inst.push_immediate(OFFSET, Notation::Hex)
    } else {
        inst.push_register(inst.read(OFFSET) & 0x7f, 1)
    }
}
