"""All that we use of Numba beyond its public interface. Read this file again before allowing a newer Numba."""

from collections.abc import Callable, Iterator
from functools import cache, partial
from typing import Any, Literal, NamedTuple

import numba
from llvmlite import binding
from numba.core import ir, serialize
from numba.core.codegen import JITCodeLibrary, RuntimeLinker
from numba.core.compiler import Compiler, CompileResult
from numba.core.compiler_lock import global_compiler_lock
from numba.core.registry import cpu_target
from numba.core.typing.templates import infer_global
from numba.extending import intrinsic

COMPILE_ERRORS = numba.core.errors.NumbaError, numba.core.errors.UnsupportedBytecodeError
Kind = Literal["argument", "constant", "attribute", "copy", "call", "helper", "store", "return"]


class _Library(JITCodeLibrary):  # type: ignore[misc]
    """Numba optimises each function, and then the module twice, to prune reference counts. Kernels have none."""

    def _optimize_functions(self, module: Any) -> None:
        module.data_layout, passes = self._codegen._data_layout, binding.create_new_module_pass_manager()
        passes.add_sroa_pass()
        passes.add_instruction_combine_pass()
        passes.add_simplify_cfg_pass()
        passes.run(module, self._codegen._pass_builder())

    def _optimize_final_module(self) -> None:
        """A helper that no other module can call is handed only the few words of an `Atlas` that it reads."""
        module: Any = self._final_module
        recursive = {one.name.removeprefix(RuntimeLinker.PREFIX) for one in module.global_variables}
        for function in module.functions:
            if function.linkage == binding.Linkage.linkonce_odr and function.name not in recursive:
                function.linkage = binding.Linkage.internal
        builder = self._codegen._pass_builder()
        builder.getModulePassManager().run(module, builder)


class _HelperLibrary(_Library):
    """A helper is optimised and turned into machine code as part of each caller, so doing that here would be wasted."""

    def _optimize_final_module(self) -> None:
        pass

    def _finalize_final_module(self) -> None:
        whole: Any = self._final_module  # type: ignore[has-type]
        variables = [one.name for one in whole.global_variables if one.name.startswith("_ZN08NumbaEnv")]
        self._final_module = binding.parse_assembly("".join(f'@"{name}" = common global i64 0\n' for name in variables))
        self._final_module.triple = whole.triple
        super()._finalize_final_module()
        self._variables, self._final_module = self._final_module, whole


class _HelperCompiler(Compiler):  # type: ignore[misc]
    def __init__(self, typing: Any, target: Any, library: Any, *rest: Any) -> None:
        super().__init__(typing, target, _HelperLibrary(target.codegen(), "helper"), *rest)


class _EntryCompiler(Compiler):  # type: ignore[misc]
    def __init__(self, typing: Any, target: Any, library: Any, *rest: Any) -> None:
        (library := _Library(target.codegen(), "entry")).enable_object_caching()
        super().__init__(typing, target, library, *rest)


def make_callable_from_kernels(function: Callable[..., Any]) -> Any:
    """Returns what the caller has to keep alive."""
    helper = numba.njit(_nrt=False, no_cpython_wrapper=True, no_cfunc_wrapper=True, pipeline_class=_HelperCompiler)(
        function
    )
    helper.get_call_template = partial(_call_template, helper.get_call_template)
    infer_global(function, numba.types.Dispatcher(helper))
    return helper


def _call_template(numbas_own: Callable[..., Any], given: Any, named: Any) -> Any:
    """Numba would compile a helper again for each width of integer that it is given, and for each constant."""
    template, parameters, given, named = numbas_own([*map(_widest, given)], named)
    template.cases = [case for case in template.cases if case.args == tuple(given)]  # one record is never another
    return template, parameters, given, named


def _widest(given: Any) -> Any:
    given = numba.types.unliteral(given)
    return numba.int64 if isinstance(given, numba.types.Integer) and given.bitwidth < 64 else given


def new_dispatcher(function: Callable[..., Any]) -> Any:
    return numba.njit(nogil=True, _nrt=False, no_cfunc_wrapper=True, pipeline_class=_EntryCompiler)(function)


@cache
def processor() -> tuple[str, ...]:
    """The system, model and features that code is compiled for."""
    return tuple(cpu_target.target_context.codegen().magic_tuple())


def machine_code(dispatcher: Any) -> bytes | None:
    """As Numba's own cache stores it. None if it holds an address in this process, such as that of a big array."""
    (result,) = dispatcher.overloads.values()
    with global_compiler_lock:
        if result.lifted or result.library.has_dynamic_globals:
            return None
        (name, kind, (code, _)), *rest = result._replace(type_annotation="")._reduce()
        # No other code is linked with it, so loading needs only the names of its two functions, and not their bitcode.
        names = result.fndesc.llvm_func_name, result.fndesc.llvm_cpython_wrapper_name
        stubs = binding.parse_assembly("".join(f'define void @"{one}"() {{ ret void }}\n' for one in names))
        return bytes(serialize.dumps(((name, kind, (code, stubs.as_bitcode())), *rest)))


def load_machine_code(dispatcher: Any, code: bytes, *, needs_library: bool) -> None:
    """Importing Numba's library of functions is slow, so it is left out for code that calls none."""
    with global_compiler_lock:
        if needs_library:
            dispatcher.targetctx.refresh()
        dispatcher.add_overload(CompileResult._rebuild(dispatcher.targetctx, *serialize.loads(code)))


class Step(NamedTuple):
    """One operation of a function whose types are known. Its `inputs` and its `result` are names of variables."""

    kind: Kind  # a copy is whatever only passes values on
    subject: Any  # the argument's number, the constant, the name, the function, or a helper's `Overload`
    inputs: list[str]  # for a store, the container and then the value
    result: str
    file: str
    line: int


class TypedCode(NamedTuple):
    steps: list[Step]
    types: dict[str, Any]


class Overload(NamedTuple):
    """A function as it is compiled for one signature."""

    dispatcher: Any
    signature: tuple[Any, ...]

    @property
    def function(self) -> Any:
        return self.dispatcher.py_func

    def typed_code(self) -> TypedCode | None:
        """None if it was read from a cache."""
        typed = getattr(self.dispatcher.overloads.get(self.signature), "type_annotation", None)
        return None if typed is None or isinstance(typed, str) else TypedCode(list(_steps(typed)), typed.typemap)


def _steps(typed: Any) -> Iterator[Step]:
    for block in typed.blocks.values():
        for statement in block.body:
            where = statement.loc.filename, statement.loc.line
            if isinstance(statement, ir.Assign):
                yield Step(*_operation(statement.value, typed), statement.target.name, *where)
            elif isinstance(statement, ir.SetAttr | ir.SetItem | ir.StaticSetItem):
                key = statement.attr if isinstance(statement, ir.SetAttr) else statement.index
                column = key if isinstance(key, str) else None
                yield Step("store", column, [statement.target.name, statement.value.name], "", *where)
            elif isinstance(statement, ir.Return):
                yield Step("return", None, [statement.value.name], "", *where)


def _operation(value: Any, typed: Any) -> tuple[Kind, Any, list[str]]:
    if isinstance(value, ir.Arg):
        return "argument", value.index, []
    if isinstance(value, ir.Const | ir.Global | ir.FreeVar):
        return "constant", value.value, []
    if isinstance(value, ir.Var):
        return "copy", None, [value.name]
    match value.op:
        case "binop":
            return "call", value.fn, [value.lhs.name, value.rhs.name]
        case "inplace_binop":
            return "call", value.immutable_fn, [value.lhs.name, value.rhs.name]
        case "getattr":
            return "attribute", value.attr, [value.value.name]
        case "call":
            return _call(value, typed)
    return "copy", None, [variable.name for variable in value.list_vars()]


def _call(call: Any, typed: Any) -> tuple[Kind, Any, list[str]]:
    called, signature = typed.typemap[call.func.name], typed.calltypes[call]
    inputs, named = [given.name for given in call.args], {name: given.name for name, given in call.kws}
    rest = [call.vararg.name] if call.vararg else []
    if isinstance(called, numba.types.Dispatcher):
        later = list(signature.pysig.parameters)[len(inputs) :]
        inputs += [named.get(name, "".join(rest)) for name in later]  # "" where a default is used
        return "helper", Overload(called.dispatcher, signature.args), inputs
    if isinstance(called, numba.types.BoundFunction) and "fill" in called.typing_key:
        return "store", None, [call.func.name, *inputs]
    subject = called if isinstance(called, numba.types.NumberClass) else getattr(called, "typing_key", None)
    return "call", subject, [*inputs, *named.values(), *rest]


def treat_as_namespace(metaclass: type) -> None:
    """Have kernels take the attributes of its classes as constants."""
    numba.extending.typeof_impl.register(metaclass)(lambda value, context: numba.types.Module(value))


def record_cast(dtype: Any) -> Any:
    """A function for kernels that reads a record's bytes as another record's. A compiled record is only an address."""
    target = numba.from_dtype(dtype)

    def typed(typing: Any, record: Any) -> Any:
        def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
            return builder.bitcast(arguments[0], context.get_value_type(target))

        return (target(record), generate) if isinstance(record, numba.types.Record) else None

    return intrinsic(typed)


def native_address(dispatcher: Any) -> int:
    """Of the machine code of its one overload, for `call_at`."""
    (result,) = dispatcher.overloads.values()
    return int(result.library.get_pointer_to_function(result.fndesc.llvm_func_name))
